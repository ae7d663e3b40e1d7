/** YAAPT's normalised low-frequency energy ratio (NLFER), and the stretches of possible voicing that it reveals. */
import { argMin } from "../../common/statistics.js";
import { FRAME_STEP, type FrameRange } from "../tracks.js";

/** Frames on either side that bear on a frame's ratio. */
export const RATIO_CONTEXT = 300;
/** The longest stretch that is tracked in one piece, in frames. */
export const MAX_STRETCH = 800;
/** A gap of this many frames ends a stretch. */
const MIN_GAP = 25;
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
export function energyRatios(lowBand: Float32Array): Float32Array {
  const levels = new Float32Array(lowBand.length);
  for (let i = 0; i < levels.length; i++) levels[i] = 10 * Math.log10(lowBand[i] + 1e-20);
  const near = fadingMaximum(levels, NEAR_FADE * FRAME_STEP);
  const far = fadingMaximum(levels, FAR_FADE * FRAME_STEP);
  for (let i = 0; i < levels.length; i++) levels[i] -= Math.max(near[i], far[i] - FAR_DROP, SILENCE);
  return levels;
}

function fadingMaximum(levels: Float32Array, fadePerFrame: number): Float32Array {
  const result = levels.slice();
  for (let i = 1; i < result.length; i++) result[i] = Math.max(result[i], result[i - 1] - fadePerFrame);
  for (let i = result.length - 2; i >= 0; i--) result[i] = Math.max(result[i], result[i + 1] - fadePerFrame);
  return result;
}

export function mayBeVoiced(ratio: number): boolean {
  return ratio > LOWEST_VOICED_RATIO;
}

/** The first stretch from frame `first` on. It ends at a gap or, failing that, at the weakest frame of its second half. */
export function nextStretch(ratios: Float32Array, first: number): FrameRange {
  let from = first;
  while (from < ratios.length && !mayBeVoiced(ratios[from])) from++;
  let to = from;
  for (let frame = from; frame < ratios.length && frame - to < MIN_GAP; frame++) {
    if (frame - from === MAX_STRETCH) {
      const half = from + MAX_STRETCH / 2;
      return { from, to: half + argMin(ratios.subarray(half, frame)) };
    }
    if (mayBeVoiced(ratios[frame])) to = frame + 1;
  }
  return { from, to };
}
