/** The paper's baselines (sections 2.6 and 4.2), which show what a method adds. */
import { seededRandom } from "../common/random.js";
import { durationOf } from "../common/span.js";
import { maximum, zScores } from "../common/statistics.js";
import { PUBLISHED_OPTIONS } from "../prominence/options.js";
import { trackDuring } from "../signal/tracks.js";
import type { Case } from "../training/cases.js";
import type { Mark } from "./marks.js";
import { type EvaluateOptions, seedOf } from "./options.js";

/**
 * Each baseline's marks for the cases. Duration has the threshold of Eq. 9 and 10. The others mark as many units in
 * each utterance as the published method did.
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
  const maxima = (track: "energy" | "f0") =>
    asManyAsPublished(({ example, units }) =>
      units.map((unit) => maximum(trackDuring(example.voice.tracks, track, unit))),
    );
  return {
    duration: cases.map(({ units }) => {
      const scores = zScores(units.map(durationOf));
      return markTop(scores, focus ? 1 : scores.filter((score) => score > lambda).length);
    }),
    "energy-maxima": maxima("energy"),
    "f0-maxima": maxima("f0"),
    random: asManyAsPublished(({ units }) => units.map(random)),
  };
}

function markTop(scores: Float64Array, count: number): Mark[] {
  const top = new Set([...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, count));
  return Array.from(scores, (score, i) => ({ score, level: top.has(i) ? 2 : 0 }));
}
