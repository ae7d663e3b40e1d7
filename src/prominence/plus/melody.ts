/** The pitch curves of one utterance. Their unit is the utterance's own pitch spread, and their zero its mean. */
import { median } from "../../common/statistics.js";
import { fillUnvoiced, product, semitones, smoothed } from "../../signal/contour.js";
import type { FrameRange } from "../../signal/tracks.js";

export interface Melody {
  readonly pitch: Float32Array;
  /** The change since the frame before: its upward part, and its downward part as a positive number. */
  readonly rise: Float32Array;
  readonly fall: Float32Array;
  /** The part of the rise that belongs to a phrase's end, and the rest. A question's last rise is no accent. */
  readonly finalRise: Float32Array;
  readonly accentRise: Float32Array;
  /** The pitch as it would be without the final rises. The curves below are taken from it. */
  readonly accentPitch: Float32Array;
  /** How far the pitch arches above its surroundings, at the scale of a syllable. */
  readonly arch: Float32Array;
  /** How far the pitch lies above that of the next 0.6 s. */
  readonly aboveLater: Float32Array;
  /** How far it lies, in either direction, from that of the 0.1 s on either side, and of the 0.6 s. */
  readonly nearContrast: Float32Array;
  readonly wideContrast: Float32Array;
}

/** In semitones. Keeps the small movements of a monotonous voice from being blown up. */
const LEAST_SPREAD = 1.5;
/** In frames. */
const SMOOTHING = 4;
const FINAL_STRETCH = 25;
const [NEAR, WIDE] = [10, 60];
/** A frame with less sonority no longer counts as the phrase's voiced end. */
const AUDIBLE = 0.15;

export function melodyOf(
  f0: Float32Array,
  periodicity: Float32Array,
  sonority: Float32Array,
  phraseEnds: readonly FrameRange[],
): Melody {
  const pitch = normalisedPitch(f0, periodicity, sonority);
  const [rise, fall, accentRise, accentPitch] = [0, 1, 2, 3].map(() => new Float32Array(pitch.length));
  const finalRise = finality(sonority, phraseEnds);
  accentPitch[0] = pitch[0];
  finalRise[0] = 0;
  for (let i = 1; i < pitch.length; i++) {
    rise[i] = Math.max(0, pitch[i] - pitch[i - 1]);
    fall[i] = Math.max(0, pitch[i - 1] - pitch[i]);
    finalRise[i] *= rise[i];
    accentRise[i] = rise[i] - finalRise[i];
    accentPitch[i] = accentPitch[i - 1] + accentRise[i] - fall[i];
  }

  const arch = smoothed(accentPitch, 6);
  const trend = smoothed(accentPitch, 12);
  const aboveLater = heightOverSide(accentPitch, sonority, WIDE, "later");
  const wideContrast = heightOverSide(accentPitch, sonority, WIDE, "earlier");
  const nearContrast = heightOverSide(accentPitch, sonority, NEAR, "earlier");
  const aboveNext = heightOverSide(accentPitch, sonority, NEAR, "later");
  for (let i = 0; i < pitch.length; i++) {
    arch[i] = Math.max(0, arch[i] - trend[i]);
    wideContrast[i] = Math.abs(wideContrast[i]) + Math.abs(aboveLater[i]);
    nearContrast[i] = Math.abs(nearContrast[i]) + Math.abs(aboveNext[i]);
  }
  return { pitch, rise, fall, finalRise, accentRise, accentPitch, arch, aboveLater, nearContrast, wideContrast };
}

/** A smooth contour that follows the clear, strong frames, and so passes over consonants, creak and octave errors. */
function normalisedPitch(f0: Float32Array, periodicity: Float32Array, sonority: Float32Array): Float32Array {
  const voiced = new Float32Array(f0.length);
  let voicedCount = 0;
  for (let i = 0; i < f0.length; i++) if (f0[i] > 0) voiced[voicedCount++] = f0[i];
  const usual = semitones(median(voiced.subarray(0, voicedCount)));
  const tones = fillUnvoiced(f0);
  const trust = new Float32Array(f0.length);
  for (let i = 0; i < f0.length; i++) {
    tones[i] = semitones(tones[i]) - usual;
    trust[i] = sonority[i] * periodicity[i] * periodicity[i] * plausibility((tones[i] / 14) * (tones[i] / 14)) + 1e-3;
  }
  const local = weightedSmoothing(tones, trust, 2 * SMOOTHING);
  for (let i = 0; i < f0.length; i++) trust[i] = trust[i] * plausibility((tones[i] - local[i]) / 4) + 1e-4;

  const pitch = weightedSmoothing(tones, trust, SMOOTHING);
  let weight = 0;
  let total = 0;
  let squares = 0;
  for (let i = 0; i < pitch.length; i++) {
    weight += trust[i];
    total += trust[i] * pitch[i];
    squares += trust[i] * pitch[i] * pitch[i];
  }
  const centre = total / weight;
  const spread = Math.sqrt(squares / weight - centre ** 2 + LEAST_SPREAD ** 2);
  for (let i = 0; i < pitch.length; i++) pitch[i] = (pitch[i] - centre) / spread;
  return pitch;
}

/** Near 1 for a deviation well under 1, and falling steeply beyond. */
function plausibility(deviation: number): number {
  const squared = deviation * deviation;
  return 1 / (1 + squared * squared);
}

function weightedSmoothing(values: Float32Array, weights: Float32Array, width: number): Float32Array {
  const result = smoothed(product(values, weights), width);
  const totals = smoothed(weights, width);
  for (let i = 0; i < result.length; i++) result[i] /= totals[i];
  return result;
}

/** Grows from 0 to 1 over the last stretch of voicing before each pause. */
function finality(sonority: Float32Array, phraseEnds: readonly FrameRange[]): Float32Array {
  const result = new Float32Array(sonority.length);
  for (const { from, to } of phraseEnds) {
    let last = to - 1;
    while (last > from && sonority[last] < AUDIBLE) last--;
    for (let i = Math.max(0, last - FINAL_STRETCH); i < to; i++) {
      result[i] = Math.max(result[i], 1 - Math.max(0, last - i) / FINAL_STRETCH);
    }
  }
  return result;
}

/** Each frame's pitch minus the sonority-weighted mean on one side, which fades over `reach` frames. 0 with nothing there. */
function heightOverSide(
  pitch: Float32Array,
  sonority: Float32Array,
  reach: number,
  side: "earlier" | "later",
): Float32Array {
  const result = new Float32Array(pitch.length);
  const fade = Math.exp(-1 / reach);
  const step = side === "earlier" ? 1 : -1;
  let total = 0;
  let weight = 0;
  for (let i = step > 0 ? 0 : pitch.length - 1; i >= 0 && i < pitch.length; i += step) {
    result[i] = (pitch[i] * weight - total) / (weight + 0.5);
    total = fade * (total + pitch[i] * sonority[i]);
    weight = fade * (weight + sonority[i]);
  }
  return result;
}
