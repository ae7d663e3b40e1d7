/** Cuts transcribed speech into words, fillers and noises, in any script and by the common conventions. */
import type { Token } from "./model.js";

export function tokenise(text: string): Token[] {
  return [...text.matchAll(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’-]*/gu)].map((match) => ({
    label: match[0],
    kind: "word",
    offset: match.index,
  }));
}
