/** An utterance's levels with any step in the recording's gain evened out. */
import { atLeast, atMost, type Curve, decibels, exp2, minus, negated, times } from "../../signal/arithmetic.js";
import { movingMaximum, movingMinimum, smoothed } from "../../signal/contour.js";
import { highestOf } from "../../signal/summaries.js";

export interface Levels {
  readonly loudness: Curve;
  readonly energy: Curve;
  readonly vowelBand: Curve;
}

/** Loudness grows with this power of the energy. */
export const LOUDNESS_EXPONENT = 0.3;
/** In frames. A stretch must stay faint for twice as long, which unaccented words seldom do. */
const REACH = 50;
/** In dB. A stretch this far under the peak is the speaker's own doing. Beyond that it is lifted, ever more fully. */
const NATURAL_DROP = 8;
const LIFT = 1.5;
const LARGEST_GAIN = 25;

/** Only within `withCurves`. */
export function evenedOut({ loudness, energy, vowelBand }: Levels): Levels {
  const level = times(decibels(smoothed(loudness, 2)), 1 / LOUDNESS_EXPONENT);
  // This follows the peaks and, unlike an average, keeps the edge of a step where it is.
  const ceiling = movingMinimum(movingMaximum(level, REACH), REACH);
  const excess = atLeast(negated(minus(ceiling, highestOf(level) - NATURAL_DROP)), 0);
  const doublings = times(smoothed(atMost(times(excess, LIFT), LARGEST_GAIN), 3), Math.log2(10) / 10);
  const gain = exp2(doublings);
  return {
    loudness: times(loudness, exp2(times(doublings, LOUDNESS_EXPONENT))),
    energy: times(energy, gain),
    vowelBand: times(vowelBand, gain),
  };
}
