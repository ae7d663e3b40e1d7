/** The networks that have each been fitted without one language, so that `npm run accuracy` needs no Python. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { StoredLayer } from "../../src/signal/network.js";

export const FOLDS = ["de", "nl", "fr", "en"];

/** Each also goes without the punctuation of a quarter of the transcribed languages, its own among them. */
export function punctuationFoldOf(language: string): string {
  return FOLDS.includes(language) ? language : FOLDS[(language.charCodeAt(0) + language.charCodeAt(1)) % FOLDS.length];
}

/** Without a fold, the network that has heard everything. */
export function networkPath(fold = "all"): string {
  return join(import.meta.dirname, "networks", `${fold}.json`);
}

export function readNetwork(fold?: string): StoredLayer[] {
  return JSON.parse(readFileSync(networkPath(fold), "utf8"));
}
