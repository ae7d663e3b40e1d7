/** YAAPT's normalised low-frequency energy ratio (NLFER), and the stretches of possible voicing that it reveals. */
import { above, atLeast, type Curve, decibels, minus, negated, plus } from "../arithmetic.js";
import { bridged, fadingMaximum } from "../contour.js";
import { summitOf } from "../summaries.js";
import { FRAME_STEP, type FrameRange } from "../tracks.js";

/** Frames on either side that bear on a frame's ratio. */
export const RATIO_CONTEXT = 300;
/** The longest stretch that is tracked in one piece, in frames. */
export const MAX_STRETCH = 800;
/** A longer gap, in frames, ends a stretch. */
const MAX_GAP = 24;
/** In dB a second. */
const NEAR_FADE = 40;
const FAR_FADE = 5;
/** In dB. */
const FAR_DROP = 30;
const SILENCE = -120;
const LOWEST_VOICED_RATIO = -28;

/**
 * Each frame's low-band level in dB relative to the speech around it: 0 at a local peak, negative elsewhere.
 *
 * YAAPT divides by the mean of the whole file, which moves with the amount of silence and with any louder speaker. Here
 * a peak's influence fades within a syllable or two; a much lower and slower one keeps the noise in pauses down.
 */
export function energyRatios(lowBand: Curve): Curve {
  const levels = decibels(plus(lowBand, 1e-20));
  const near = fadingMaximum(levels, NEAR_FADE * FRAME_STEP);
  const far = minus(fadingMaximum(levels, FAR_FADE * FRAME_STEP), FAR_DROP);
  return minus(levels, atLeast(atLeast(near, far), SILENCE));
}

export function mayBeVoiced(ratios: Curve): Curve {
  return above(ratios, LOWEST_VOICED_RATIO);
}

/** The stretches from frame `first` on. Each ends at a gap or, failing that, at the weakest frame of its second half. */
export function stretchesOf(ratios: Curve, first: number): FrameRange[] {
  const joined = bridged(mayBeVoiced(ratios), MAX_GAP / 2);
  const stretches: FrameRange[] = [];
  for (let from = joined.indexOf(1, first), to = from; from >= 0; from = joined.indexOf(1, to)) {
    const gap = joined.indexOf(0, from);
    to = gap < 0 ? joined.length : gap;
    const half = from + MAX_STRETCH / 2;
    if (to - from > MAX_STRETCH) to = half + summitOf(negated(ratios.subarray(half, from + MAX_STRETCH)));
    stretches.push({ from, to });
  }
  return stretches;
}
