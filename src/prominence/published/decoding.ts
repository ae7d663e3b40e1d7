/** Sections 2.3 to 2.5: from frame surprisals to prominent units. The paper's signs are turned, so high is prominent. */
import { durationOf, type Interval, itemsBetween } from "../../common/span.js";
import { argMax, mean, standardDeviation, sum } from "../../common/statistics.js";
import { plus, times } from "../../signal/arithmetic.js";
import { findPeaks, minMaxNormalised, movingSum } from "../../signal/contour.js";
import { FRAME_STEP } from "../../signal/tracks.js";
import { during, type UtteranceFrames } from "../../speech/utterance-frames.js";
import type { ScoredUnit } from "../../speech/voice.js";

/** A held vowel or a hum would otherwise outweigh everything, and in the end overflow. In seconds. */
const LONGEST_SYLLABLE = 2;

/** The factor e^d(t) of Eq. 6 and 8, where d is the duration in seconds of the syllable around a frame: 0 in a pause. */
export function durationFactors(frames: UtteranceFrames): Float32Array {
  const factors = new Float32Array(frames.length).fill(1);
  for (const syllable of frames.syllables()) {
    during(factors, frames.rangeOf(syllable)).fill(Math.exp(Math.min(durationOf(syllable), LONGEST_SYLLABLE)));
  }
  return factors;
}

/** Eq. 4: the features' surprisals add up. */
export function jointSurprisal(surprisals: readonly Float32Array[]): Float32Array {
  return surprisals.reduce((total, surprisal) => plus(total, surprisal));
}

/** Eq. 5 and 6: the moving average contour over `seconds`, modulated by syllable duration. */
export function prominenceCurve(surprisal: Float32Array, factors: Float32Array, seconds: number): Float32Array {
  return times(movingSum(surprisal, Math.max(1, Math.round(seconds / FRAME_STEP))), factors);
}

/** Eq. 8 to 10: a word is prominent when its summed surprisal lies over λ deviations above its utterance's mean. */
export function decodeWords(
  frames: UtteranceFrames,
  words: readonly Interval[],
  surprisals: readonly Float32Array[],
  lambda: number,
): ScoredUnit[] {
  const factors = durationFactors(frames);
  const ranges = words.map((word) => frames.rangeOf(word));
  const sumsByFeature = surprisals
    .map((surprisal) => times(surprisal, factors))
    .map((weighted) => ranges.map((range) => sum(during(weighted, range))));
  const means = sumsByFeature.map(mean);
  const deviation = standardDeviation(words.map((_, i) => sum(sumsByFeature.map((sums) => sums[i]))));
  const curve = prominenceCurve(jointSurprisal(surprisals), factors, 0.1);

  return words.map(({ start, end, label }, i) => {
    // A word alone has no mean to exceed, but every utterance has an accent: it counts as one deviation above.
    const shares = sumsByFeature.map((sums, feature) =>
      deviation > 0 ? (sums[i] - means[feature]) / deviation : Number(words.length === 1) / means.length,
    );
    const score = sum(shares);
    const peak = frames.timeOf(ranges[i].from + argMax(during(curve, ranges[i])), words[i]);
    return {
      start,
      end,
      label,
      peak,
      score,
      level: score > lambda ? 2 : 0,
      doubt: Math.exp(-2 * Math.abs(score - lambda)),
      shares,
    };
  });
}

/**
 * Eq. 5 to 7: a unit is prominent when it holds a peak of the normalised curve. It scores that peak's height; any other
 * unit scores its highest point minus 1, so that it ranks below.
 */
export function decodeWindows(
  frames: UtteranceFrames,
  units: readonly Interval[],
  surprisals: readonly Float32Array[],
  seconds: number,
  delta: number,
): ScoredUnit[] {
  const factors = durationFactors(frames);
  const curves = surprisals.map((surprisal) => prominenceCurve(surprisal, factors, seconds));
  const total = jointSurprisal(curves);
  const curve = minMaxNormalised(total);
  const peaks = findPeaks(curve, delta);

  return units.map((unit) => {
    const range = frames.rangeOf(unit);
    const own = itemsBetween(peaks, (peak) => peak, range.from, range.to);
    const isProminent = own.length > 0;
    const top = isProminent ? own[argMax(own.map((peak) => curve[peak]))] : range.from + argMax(during(curve, range));
    const score = isProminent ? curve[top] : curve[top] - 1;
    return {
      start: unit.start,
      end: unit.end,
      label: unit.label,
      peak: frames.timeOf(top, unit),
      score,
      level: isProminent ? 2 : 0,
      doubt: 1 - Math.abs(score),
      shares: curves.map((part) => (total[top] > 0 ? (score * part[top]) / total[top] : score / curves.length)),
    };
  });
}
