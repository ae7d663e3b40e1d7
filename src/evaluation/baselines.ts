/** The paper's baselines (sections 2.6 and 4.2), which show what a method adds. */
import { seededRandom } from "../common/random.js";
import { durationOf } from "../common/span.js";
import { maximum, mean, standardDeviation } from "../common/statistics.js";
import { PUBLISHED_OPTIONS } from "../prominence/options.js";
import { trackDuring } from "../signal/tracks.js";
import type { Case } from "./cases.js";
import { type EvaluateOptions, seedOf } from "./options.js";
import type { Mark } from "./units.js";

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
      markTop(standardScores(valuesOf(labelled)), focus ? 1 : published[i].filter(({ level }) => level > 0).length),
    );
  const maxima = (track: "energy" | "f0") =>
    asManyAsPublished(({ example, units }) =>
      units.map((unit) => maximum(trackDuring(example.voice.tracks, track, unit))),
    );
  return {
    duration: cases.map(({ units }) => {
      const scores = standardScores(units.map(durationOf));
      return markTop(scores, focus ? 1 : scores.filter((score) => score > lambda).length);
    }),
    "energy-maxima": maxima("energy"),
    "f0-maxima": maxima("f0"),
    random: asManyAsPublished(({ units }) => units.map(random)),
  };
}

function standardScores(values: readonly number[]): number[] {
  const [centre, deviation] = [mean(values), standardDeviation(values)];
  // Equal durations differ by rounding, which must not be blown up into a ranking.
  return values.map((value) => (deviation > 1e-9 * centre ? (value - centre) / deviation : 0));
}

function markTop(scores: readonly number[], count: number): Mark[] {
  const top = new Set([...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, count));
  return scores.map((score, i) => ({ score, level: top.has(i) ? 2 : 0 }));
}
