/** What the user must know about the labels before trusting the figures. */
import { affixOf } from "../annotation/tier-names.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { impliedDecoding } from "../detection/contradictions.js";
import { DEFAULT_TIER_NAME } from "../detection/outputs.js";
import type { Case } from "../training/cases.js";
import { firstAndMore, type Labelled } from "../training/examples.js";
import type { ReferenceOptions } from "../training/options.js";
import type { Marks } from "./marks.js";
import type { EvaluateOptions } from "./options.js";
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

/** Says so when the reference is a tier of ours, and some recordings still hold exactly a method's own marks. */
export function uncorrectedNote(
  tests: readonly Case[],
  [method, marks]: readonly [string, Marks],
  { reference = [] }: ReferenceOptions,
): string[] {
  if (!reference.some((name) => affixOf(name, DEFAULT_TIER_NAME))) return [];
  const agrees = (i: number) => marks[i].every(({ level }, unit) => level > 0 === tests[i].truth[unit] > 0);
  const recordings = groupBy(tests.keys(), (i) => tests[i].example.recording);
  const same = [...recordings].filter(([, own]) => own.every(agrees)).map(([recording]) => recording);
  if (same.length === 0) return [];
  return [
    `${firstAndMore(same)}: The reference is exactly what ${method} marks. ` +
      "If it is a result that nobody has checked, delete it, or it counts as people's labels and raises the figures.",
  ];
}
