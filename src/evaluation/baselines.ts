/** The paper's baselines (sections 2.6 and 4.2), which show what a method adds. */

import { UNJUDGED } from "../common/confusion.js";
import { groupBy } from "../common/group-by.js";
import { seededRandom } from "../common/random.js";
import { durationOf, type Level } from "../common/span.js";
import { argMax, maximum, sum, zScores } from "../common/statistics.js";
import { PUBLISHED_OPTIONS } from "../prominence/options.js";
import { trackDuring } from "../signal/tracks.js";
import { type Case, focusOf } from "../training/cases.js";
import type { Mark } from "./marks.js";
import { type EvaluateOptions, seedOf } from "./options.js";

/**
 * Each baseline's marks for the cases. Duration has the threshold of Eq. 9 and 10. The maxima and the random choice mark
 * as many units in each utterance as the published method did.
 */
export function baselineMarks(
  cases: readonly Case[],
  published: readonly (readonly Mark[])[],
  options: EvaluateOptions,
): Record<string, Mark[][]> {
  const { focus, lambda = PUBLISHED_OPTIONS.lambda.default } = options;
  const random = seededRandom(seedOf(options));
  const asManyAsPublished = (valuesOf: (labelled: Case) => number[]) =>
    cases.map((labelled, i) =>
      markTop(zScores(valuesOf(labelled)), focus ? 1 : published[i].filter(({ level }) => level > 0).length),
    );
  const maxima = (...tracks: ("energy" | "f0")[]) =>
    asManyAsPublished(({ example, units }) => {
      const scores = tracks.map((name) =>
        zScores(units.map((unit) => maximum(trackDuring(example.voice.tracks, name, unit)))),
      );
      return units.map((_, i) => sum(scores.map((own) => own[i])));
    });
  return {
    duration: cases.map(({ units }) => {
      const scores = zScores(units.map(durationOf));
      return markTop(scores, focus ? 1 : scores.filter((score) => score > lambda).length);
    }),
    "energy-maxima": maxima("energy"),
    "f0-maxima": maxima("f0"),
    "energy-f0-maxima": maxima("energy", "f0"),
    random: asManyAsPublished(({ units }) => units.map(random)),
    "majority-class": focus ? commonestFocus(cases) : commonestLevel(cases, options),
  };
}

/** The chance level of Al Moubayed et al. and of Jeon & Liu. */
function commonestLevel(cases: readonly Case[], { levels }: EvaluateOptions): Mark[][] {
  const labels = cases.flatMap(({ truth }) => truth).filter((label) => label !== UNJUDGED);
  const level = commonest(levels === 3 ? labels : labels.map((label) => (label > 0 ? 2 : 0))) as Level;
  return cases.map(({ units }) => units.map(() => ({ level, score: 0 })));
}

function commonestFocus(cases: readonly Case[]): Mark[][] {
  const position = commonest(cases.map(focusOf).filter((focus) => focus >= 0));
  return cases.map(({ units }) =>
    markTop(
      Float64Array.from(units, (_, i) => -Math.abs(i - position)),
      1,
    ),
  );
}

function commonest(values: readonly number[]): number {
  const groups = [...groupBy(values, (value) => value).values()];
  return groups[argMax(groups.map(({ length }) => length))][0];
}

function markTop(scores: Float64Array, count: number): Mark[] {
  const top = new Set([...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, count));
  return Array.from(scores, (score, i) => ({ score, level: top.has(i) ? 2 : 0 }));
}
