/** The pitch curves of one utterance. Their unit is the utterance's own pitch spread, and their zero its mean. */
import {
  above,
  absolute,
  atLeast,
  type Curve,
  log2,
  minus,
  over,
  plus,
  squared,
  times,
} from "../../signal/arithmetic.js";
import { advanced, fadingMaximum, fadingSum, fillUnvoiced, smoothed } from "../../signal/contour.js";
import { positiveMedian, totalOf } from "../../signal/summaries.js";
import type { FrameRange } from "../../signal/tracks.js";
import { newCurve } from "../../signal/workspace.js";

export interface Melody {
  readonly pitch: Curve;
  /** Its unit, in semitones. */
  readonly spread: number;
  /** The change since the frame before: its upward part, and its downward part as a positive number. */
  readonly rise: Curve;
  readonly fall: Curve;
  /** The part of the rise that belongs to a phrase's end, and the rest. A question's last rise is no accent. */
  readonly finalRise: Curve;
  readonly accentRise: Curve;
  /** The pitch as it would be without the final rises. The curves below are taken from it. */
  readonly accentPitch: Curve;
  /** How far the pitch arches above its surroundings, at the scale of a syllable. */
  readonly arch: Curve;
  /** How far the pitch lies above that of the next 0.6 s. */
  readonly aboveLater: Curve;
  /** How far it lies, in either direction, from that of the 0.1 s on either side, and of the 0.6 s. */
  readonly nearContrast: Curve;
  readonly wideContrast: Curve;
}

/** In semitones. Keeps the small movements of a monotonous voice from being blown up. */
const LEAST_SPREAD = 1.5;
/** In semitones: how far from the median, and from its neighbours, a pitch is believed. */
const [USUAL_RANGE, LOCAL_RANGE] = [14, 4];
/** In frames. */
const SMOOTHING = 4;
const FINAL_STRETCH = 25;
const [NEAR, WIDE] = [10, 60];
/** A frame with less sonority no longer counts as the phrase's voiced end. */
export const AUDIBLE = 0.15;

export function melodyOf(f0: Curve, periodicity: Curve, sonority: Curve, phraseEnds: readonly FrameRange[]): Melody {
  const { pitch, spread } = normalisedPitch(f0, periodicity, sonority);
  const change = minus(pitch, advanced(pitch, -1));
  const rise = atLeast(change, 0);
  const finalRise = times(rise, finality(sonority, phraseEnds));
  const accentPitch = minus(pitch, fadingSum(finalRise, 1, "earlier"));

  const weighted = times(accentPitch, sonority);
  /** The pitch minus the sonority-weighted mean on one side, which fades over `reach` frames. 0 with nothing there. */
  const heightOver = (side: "earlier" | "later", reach: number) => {
    const sideOf = (curve: Curve) => minus(fadingSum(curve, Math.exp(-1 / reach), side), curve);
    const weight = sideOf(sonority);
    return over(minus(times(accentPitch, weight), sideOf(weighted)), plus(weight, 0.5));
  };
  const aboveLater = heightOver("later", WIDE);
  return {
    pitch,
    spread,
    rise,
    fall: minus(rise, change),
    finalRise,
    accentRise: minus(rise, finalRise),
    accentPitch,
    arch: atLeast(minus(smoothed(accentPitch, 6), smoothed(accentPitch, 12)), 0),
    aboveLater,
    nearContrast: plus(absolute(heightOver("earlier", NEAR)), absolute(heightOver("later", NEAR))),
    wideContrast: plus(absolute(heightOver("earlier", WIDE)), absolute(aboveLater)),
  };
}

/** A smooth contour that follows the clear, strong frames, and so passes over consonants, creak and octave errors. */
function normalisedPitch(f0: Curve, periodicity: Curve, sonority: Curve): Pick<Melody, "pitch" | "spread"> {
  const usual = positiveMedian(f0);
  if (usual === 0) return { pitch: f0, spread: LEAST_SPREAD };
  const tones = times(log2(over(fillUnvoiced(f0), usual)), 12);
  const clarity = times(sonority, squared(periodicity));
  const firstTrust = plus(discounted(clarity, squared(over(tones, USUAL_RANGE))), 1e-3);
  const deviation = minus(tones, weightedSmoothing(tones, firstTrust, 2 * SMOOTHING));
  const trust = plus(discounted(firstTrust, over(deviation, LOCAL_RANGE)), 1e-4);

  const meanOf = (curve: Curve) => totalOf(times(curve, trust)) / totalOf(trust);
  const pitch = weightedSmoothing(tones, trust, SMOOTHING);
  const centred = minus(pitch, meanOf(pitch));
  const spread = Math.sqrt(meanOf(squared(centred)) + LEAST_SPREAD ** 2);
  return { pitch: over(centred, spread), spread };
}

/** Unchanged for a deviation well under 1, and falling steeply beyond. */
function discounted(weights: Curve, deviation: Curve): Curve {
  return over(weights, plus(squared(squared(deviation)), 1));
}

function weightedSmoothing(values: Curve, weights: Curve, width: number): Curve {
  return over(smoothed(times(values, weights), width), smoothed(weights, width));
}

/** Grows from 0 to 1 over the last stretch of voicing before each pause. */
function finality(sonority: Curve, phraseEnds: readonly FrameRange[]): Curve {
  const audible = above(sonority, AUDIBLE);
  const result = newCurve(sonority.length).fill(0);
  for (const { from, to } of phraseEnds) {
    const last = Math.max(from, audible.lastIndexOf(1, to - 1));
    const ramp = result.subarray(Math.max(0, last - FINAL_STRETCH), to).fill(1, last - to);
    ramp.set(fadingMaximum(ramp, 1 / FINAL_STRETCH));
  }
  return result;
}
