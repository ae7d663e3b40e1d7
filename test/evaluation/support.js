import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addTiers, readAnnotation } from "../../src/annotation/document.js";
import { FIXTURES, scratchFolder } from "../support/environment.js";

/** Three speakers with three recordings each, labelled on tier `emphasis`. */
export const CORPUS = join(FIXTURES, "corpus");
export const reference = ["emphasis"];

export function copyOfCorpus() {
  const folder = scratchFolder();
  cpSync(CORPUS, folder, { recursive: true });
  return folder;
}

export const gridsIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".TextGrid"));

/**
 * A copy of the corpus with a tier for each labeller. A labeller is given a word, whether the script stressed it, and
 * the file's name, and returns a label; or undefined for every word, when the file is to lack the tier. A word labelled
 * null gets no interval of its own.
 */
export async function relabelled(labellers) {
  const folder = copyOfCorpus();
  for (const file of gridsIn(folder)) {
    const document = await readAnnotation(readFileSync(join(folder, file)), "textgrid");
    const labelled = (name) =>
      document.tiers.find((tier) => tier.name === name).annotations.filter(({ label }) => label);
    const isStressed = (word) => labelled("emphasis").some(({ start }) => start === word.start);
    const tiers = Object.entries(labellers)
      .map(([name, labelOf]) => ({
        name,
        annotator: "test",
        intervals: labelled("words").map((word) => ({ ...word, label: labelOf(word, isStressed(word), file) })),
      }))
      .filter(({ intervals }) => intervals[0].label !== undefined)
      .map((tier) => ({ ...tier, intervals: tier.intervals.filter(({ label }) => label !== null) }));
    if (tiers.length > 0) writeFileSync(join(folder, file), (await addTiers(document, tiers, {})).bytes);
  }
  return folder;
}

export const binary = (isProminent) => (isProminent ? "1" : "0");
export const faithful = (_word, stressed) => binary(stressed);
export const contrary = (_word, stressed) => binary(!stressed);
