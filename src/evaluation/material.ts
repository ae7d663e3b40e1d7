/** What the labels cover, and whether that is enough to measure on. */
import { affixOf } from "../annotation/tier-names.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { impliedDecoding } from "../detection/contradictions.js";
import { DEFAULT_TIER_NAME } from "../detection/detector.js";
import { describeReference } from "./annotators.js";
import { type Case, focusOf } from "./cases.js";
import { firstAndMore, type Labelled } from "./examples.js";
import type { Marks } from "./measures.js";
import type { EvaluateOptions, ReferenceOptions } from "./options.js";
import type { Grid } from "./sweep-grids.js";
import type { Material } from "./types.js";

export function checkLabels(cases: readonly Case[], options: ReferenceOptions & { readonly focus?: boolean }): void {
  const levels = cases.flatMap(({ truth, union }) => union ?? truth);
  const reference = describeReference(options);
  if (levels.every((level) => level === 0)) {
    throw new InputError(
      `By ${reference}, nothing is prominent, but labels of both classes are needed. Check the tier.`,
    );
  }
  if (cases.every(({ judges }) => judges.every((judge) => !judge.includes(0)))) {
    throw new InputError(
      `By ${reference}, everything is prominent, but labels of both classes are needed. ` +
        'Any label counts as prominent, except 0, "-", "no" and pause labels. Is this the right tier?',
    );
  }
  if (options.focus && cases.every((labelled) => focusOf(labelled) < 0)) {
    throw new InputError(`By ${reference}, no utterance has exactly one prominent word, which --focus needs.`);
  }
}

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

export function materialOf(
  cases: readonly Case[],
  labelled: Labelled,
  options: ReferenceOptions & Pick<EvaluateOptions, "scoreBy" | "focus">,
): Material {
  const { examples, unlabelledUtterances, unlabelledRecordings } = labelled;
  const levels = cases.flatMap(({ truth }) => truth);
  const byWord = options.scoreBy !== "syllable" && examples.some(({ voice }) => voice.hasWords);
  return {
    reference: describeReference(options),
    unit: byWord ? "word" : "syllable",
    recordings: new Set(examples.map(({ recording }) => recording)).size,
    speakers: new Set(examples.map(({ speaker }) => speaker)).size,
    utterances: cases.length,
    units: levels.length,
    prominentUnits: levels.filter((level) => level > 0).length,
    unlabelledUtterances,
    unlabelledRecordings,
    ...(options.focus && { focusUtterances: cases.filter((labelled) => focusOf(labelled) >= 0).length }),
  };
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
