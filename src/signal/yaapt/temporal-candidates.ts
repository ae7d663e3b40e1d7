/** YAAPT's temporal stage: peaks of the normalised cross-correlation (NCCF) of both signals, near the spectral track. */
import { above, type Curve, exp2, log2, minus, negated, oneMinus, plus, times } from "../arithmetic.js";
import { joined, kernels } from "../workspace.js";
import { type Candidates, candidatesOf, peaksFrom } from "./candidates.js";
import type { PitchRange } from "./range.js";
import { PITCH_HOP, PITCH_RATE, type Signals } from "./signals.js";

const PER_SIGNAL = 2;
/** The correlation is sampled at half lags. */
const STEPS_PER_SECOND = 2 * PITCH_RATE;
/** Samples compared at each lag: 16 ms, so that with one period a frame spans about 25 ms. */
const WINDOW = 64;
/** The search reaches just past an octave from the spectral track, so that it can overrule an error there. */
const SEARCH_RATIO = 2.2;
const DISAGREEMENT_PENALTY = 0.45;
/** Squaring also squares the noise. */
const SQUARED_TRUST = 0.8;
const LOWEST_MERIT = 0.2;
/** A frame whose waveform reaches this merit needs no second opinion from the square. */
const CONVINCING_MERIT = 0.8;
/** How far outside the range a refined peak may fall. */
const RANGE_TOLERANCE = 1.02;

/** The voiced candidates of the frames that the mask selects. */
export function temporalCandidates(signals: Signals, spectral: Curve, mask: Curve, range: PitchRange): Candidates {
  /** Turns log2 Hz into the log2 of the period in steps, and back. */
  const inverse = (curve: Curve) => plus(negated(curve), Math.log2(STEPS_PER_SECOND));
  const expected = exp2(inverse(spectral));
  const shortest = STEPS_PER_SECOND / range.ceiling;
  const longest = STEPS_PER_SECOND / range.floor;
  const search = (signal: number, frames: Curve) =>
    peaksFrom(PER_SIGNAL, frames.length, (output) =>
      // biome-ignore format: the arguments read better in groups
      kernels.correlationPeaks(
        output, PER_SIGNAL, frames.byteOffset, frames.length,
        signal, PITCH_HOP, WINDOW,
        expected.byteOffset, SEARCH_RATIO, shortest, longest, DISAGREEMENT_PENALTY,
      ),
    );

  const plain = search(signals.plain, mask);
  const doubtful = times(mask, oneMinus(above(plain.merit.subarray(0, mask.length), CONVINCING_MERIT)));
  const squared = search(signals.squared, doubtful);
  const merit = joined(plain.merit, times(squared.merit, SQUARED_TRUST));
  const position = joined(plain.position, squared.position);
  const isInRange = minus(above(position, shortest / RANGE_TOLERANCE), above(position, longest * RANGE_TOLERANCE));
  return candidatesOf(inverse(log2(plus(position, 1e-6))), merit, times(isInRange, above(merit, LOWEST_MERIT)));
}
