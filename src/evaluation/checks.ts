/** What an evaluation refuses, and what it tells the user about the labels. */

import { InputError } from "../common/errors.js";
import { givenKeys } from "../common/option-table.js";
import { ignoredOptionError } from "../common/option-text.js";
import { impliedDecoding } from "../detection/contradictions.js";
import { SUPERVISED_OPTIONS } from "../supervised/options.js";
import type { Case } from "../training/cases.js";
import { type Corpus, firstAndMore, type Labelled } from "../training/examples.js";
import { COMPARED_OPTIONS, CURVE_OPTIONS, type EvaluateOptions, FOLD_OPTIONS } from "./options.js";
import type { Grid } from "./sweep/grids.js";

export function checkWords(cases: readonly Case[], grids: readonly Grid[], options: EvaluateOptions): void {
  const wordless = cases.find(({ example }) => !example.voice.hasWords)?.example.recording;
  const needsWords =
    options.scoreBy === "word" ||
    impliedDecoding({ ...options, method: undefined }) === "word" ||
    grids.some(({ decoding }) => decoding === "word");
  if (wordless && needsWords) {
    throw new InputError(
      `${wordless} has no timed words to decode or count. Align the words first, or use --decoding window and --score-by syllable.`,
    );
  }
}

/** Says so when some voices are counted by word and others, having no timed words, by syllable. */
export function mixedUnitsNote({ examples }: Labelled, { scoreBy }: EvaluateOptions): string[] {
  const wordless = examples.filter(({ voice }) => !voice.hasWords);
  if (scoreBy === "syllable" || wordless.length === 0 || wordless.length === examples.length) return [];
  const recordings = wordless.map(({ recording }) => recording);
  return [`${firstAndMore(recordings)}: There are no timed words, so syllables are counted among the others' words.`];
}

export function uncheckedNote({ isUnchecked }: Corpus): string[] {
  return isUnchecked
    ? ["Every label is 3PRO's own, unchanged, so these figures compare methods and measure no accuracy."]
    : [];
}

/** For an experiment in which no method of prominence takes part. */
export function refuseMethodOptions(options: EvaluateOptions, reason: string): void {
  const { seed: _seed, ...table } = { ...COMPARED_OPTIONS, ...FOLD_OPTIONS, ...CURVE_OPTIONS, ...SUPERVISED_OPTIONS };
  const [ignored] = givenKeys(table, options);
  if (ignored) throw ignoredOptionError(ignored, reason);
}
