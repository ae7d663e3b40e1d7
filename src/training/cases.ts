/** The labelled utterances, on which methods are trained and tested. */

import { groupBy } from "../common/group-by.js";
import type { Reference } from "../common/reference.js";
import type { Interval } from "../common/span.js";
import type { Example, Utterance } from "../speech/voice.js";
import { isPairwise, labelsBy, unionOf } from "./annotators.js";
import type { LabelledExample, LabelledVoice } from "./examples.js";
import type { ReferenceOptions } from "./options.js";
import { countedUnits, indexAround } from "./units.js";

export interface Case<Source extends LabelledVoice = LabelledExample> {
  readonly example: Source;
  readonly utterance: Utterance;
  /** The utterance's place in its voice. */
  readonly index: number;
  readonly units: readonly Interval[];
  /** Each unit's level in the example's one reference, or UNJUDGED. */
  readonly truth: readonly number[];
  /** The same by each annotator. */
  readonly byAnnotator: readonly (readonly number[])[];
  /** What the figures are averaged over: each annotator's labels, or just `truth`. */
  readonly judges: readonly (readonly number[])[];
  /** What any annotator marked, when the figures are means over several. */
  readonly union?: readonly number[];
}

export type CaseOptions = ReferenceOptions & {
  readonly scoreBy?: "word" | "syllable";
  readonly focus?: boolean;
  readonly boundaries?: boolean;
};

export function casesOf<Source extends LabelledVoice>(
  examples: readonly Source[],
  options: CaseOptions,
): Case<Source>[] {
  const pairwise = isPairwise(options);
  return examples.flatMap((example) => {
    const union = pairwise ? unionOf(example) : undefined;
    return example.voice.utterances.flatMap((utterance, index) => {
      if (!example.reference.covers(utterance)) return [];
      const units = countedUnits(example.voice, utterance, options.scoreBy);
      if (units.length === 0) return [];
      const levelsBy = (reference?: Reference) => labelsBy(reference, utterance, units);
      const truth = levelsBy(example.reference);
      const byAnnotator = example.annotators.map(levelsBy);
      const judges = pairwise ? byAnnotator : [truth];
      return { example, utterance, index, units, truth, byAnnotator, judges, union: union && levelsBy(union) };
    });
  });
}

/** The one unit that the reference marks, or -1 when it marks none or several. */
export function focusOf({ truth }: Pick<Case, "truth">): number {
  const first = truth.findIndex((level) => level > 0);
  return first === truth.findLastIndex((level) => level > 0) ? first : -1;
}

/** Examples in which only these cases count as labelled. The voices stay whole, as they are normalised whole. */
export function examplesOf(cases: readonly Case[]): Example[] {
  return [...groupBy(cases, ({ example }) => example)].map(([example, own]) => {
    const utterances = own.map(({ utterance }) => utterance).sort((a, b) => a.start - b.start);
    return { ...example, reference: { ...example.reference, covers: (span) => indexAround(utterances, span) >= 0 } };
  });
}
