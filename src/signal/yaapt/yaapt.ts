/**
 * YAAPT (Zahorian & Hu 2008): a spectral track steers the search for periodicity in the waveform and its square, and
 * dynamic programming picks the final path. It runs on one stretch at a time, so nothing depends on the rest of a file.
 */
import { above, atLeast, atMost, type Curve, exp2, minus, negated, oneMinus, plus, times } from "../arithmetic.js";
import { newCurve } from "../workspace.js";
import { cheapestPath, orUnvoiced } from "./candidates.js";
import { mayBeVoiced } from "./energy-ratio.js";
import type { PitchRange } from "./range.js";
import { signalsOf } from "./signals.js";
import { spectralTrack } from "./spectral-track.js";
import { temporalCandidates } from "./temporal-candidates.js";

export interface Pitch {
  readonly f0: Curve;
  readonly periodicity: Curve;
}

const OCTAVE_STEP_COST = 1.2;
const VOICING_STEP_COST = 0.25;

/** The periodicity that a frame needs to be voiced: one half, and more once it is 10 dB below the speech around it. */
function unvoicedMerit(ratios: Curve): Curve {
  return plus(times(atLeast(minus(negated(ratios), 10), 0), 0.02), 0.5);
}

/** Tracks one stretch, given its samples with their margins and its energy ratios. Only within `withCurves`. */
export function yaapt(samples: Float32Array, ratios: Curve, range: PitchRange): Pitch {
  const signals = signalsOf(samples);
  const voiced = temporalCandidates(signals, spectralTrack(signals, ratios, range), mayBeVoiced(ratios), range);
  const candidates = orUnvoiced(voiced, oneMinus(unvoicedMerit(ratios)));
  const everyFrame = newCurve(ratios.length).fill(1);
  const { pitch, cost } = cheapestPath(candidates, everyFrame, OCTAVE_STEP_COST, VOICING_STEP_COST);
  const isVoiced = above(pitch, 0);
  return { f0: times(exp2(pitch), isVoiced), periodicity: times(atMost(oneMinus(cost), 1), isVoiced) };
}
