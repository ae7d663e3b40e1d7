/**
 * What 3PRO+ measures on each word or syllable. To add a measure, add a row and run `npm run fit`. A stored model names
 * the measures that it weighs, so a changed measure needs a new name.
 */
import { clamp } from "../../common/statistics.js";
import type { FrameRange } from "../../signal/tracks.js";
import type { Contours } from "./contours.js";

/** The groups in which shares of the score are reported. */
export const CUE_DESCRIPTIONS = {
  duration: "How long it is, and how much of it is consonants",
  loudness: "How loud it is, and how clearly voiced",
  rise: "Pitch rises and peaks, apart from a phrase's final rise",
  fall: "Pitch falls, and lower pitch afterwards",
  contrast: "How far its pitch lies from its surroundings, up or down",
  surprisal: "How unpredictable its energy and pitch are, as in the published 3PRO",
  position: "Its place in the phrase",
} as const;

export type Cue = keyof typeof CUE_DESCRIPTIONS;

/** A word or syllable among its utterance's frames. Times are in seconds. */
export interface Unit extends FrameRange {
  readonly duration: number;
  readonly pauseBefore: number;
  readonly pauseAfter: number;
}

interface Measure {
  readonly cue: Cue;
  measure(contours: Contours, unit: Unit): number;
}

/** An accent's peak comes about this many frames after its vowel, and a rise that late belongs to what follows. */
const PEAK_DELAY = 5;
const LATE = 8;

export const MEASURES: Readonly<Record<string, Measure>> = {
  duration: { cue: "duration", measure: (_, unit) => Math.log(clamp(unit.duration, 0.08, 0.6)) },
  voicelessTime: { cue: "duration", measure: (c, unit) => Math.log(3 + lengthOf(unit) - total(c.voicing, unit)) },
  vowelPlace: { cue: "duration", measure: (c, unit) => centreOf(c.vowels, unit) },

  loudnessSum: { cue: "loudness", measure: (c, unit) => Math.log(1 + weighted(c.loudness, c.loudness, unit)) },
  loudnessPeak: { cue: "loudness", measure: (c, unit) => highest(c.relief, unit) },
  meanEnergy: { cue: "loudness", measure: (c, unit) => total(c.energy, unit) / lengthOf(unit) },
  periodicity: {
    cue: "loudness",
    measure: (c, unit) => weighted(c.periodicity, c.sonority, unit) / total(c.sonority, unit),
  },

  vowelRise: { cue: "rise", measure: (c, unit) => root(weighted(c.accentRise, c.vowels, unit)) },
  lateRise: { cue: "rise", measure: (c, unit) => root(weighted(c.rise, c.vowels, unit, LATE)) },
  climb: { cue: "rise", measure: (c, unit) => root(largestClimb(c.accentPitch, unit)) },
  arch: { cue: "rise", measure: (c, unit) => root(weighted(c.arch, c.vowels, unit, PEAK_DELAY)) },

  vowelFall: { cue: "fall", measure: (c, unit) => root(weighted(c.fall, c.vowels, unit)) },
  dropAfter: { cue: "fall", measure: (c, unit) => root(weightedPeak(c.aboveLater, c.sonority, unit)) },

  range: { cue: "contrast", measure: (c, unit) => Math.log(0.3 + highest(c.pitch, unit) - lowest(c.pitch, unit)) },
  nearContrast: { cue: "contrast", measure: (c, unit) => root(weightedPeak(c.nearContrast, c.sonority, unit)) },
  wideContrast: { cue: "contrast", measure: (c, unit) => root(weightedPeak(c.wideContrast, c.sonority, unit)) },

  surprisal: { cue: "surprisal", measure: (c, unit) => Math.log(0.1 + total(c.surprisal, unit) / lengthOf(unit)) },

  finalRise: { cue: "position", measure: (c, unit) => root(weighted(c.finalRise, c.sonority, unit)) },
  pauseBefore: { cue: "position", measure: (_, unit) => clamp(unit.pauseBefore, 0, 0.2) },
  pauseAfter: { cue: "position", measure: (_, unit) => clamp(unit.pauseAfter, 0, 0.2) },
};

function lengthOf({ from, to }: FrameRange): number {
  return to - from;
}

/** Evens out the long tail of a measure that cannot be negative. */
function root(value: number): number {
  return Math.sqrt(value + 0.01);
}

function total(curve: Float32Array, { from, to }: FrameRange): number {
  let result = 0;
  for (let i = from; i < to; i++) result += curve[i];
  return result;
}

/** The weighted sum of a curve, read `delay` frames after its weights. */
function weighted(curve: Float32Array, weights: Float32Array, { from, to }: FrameRange, delay = 0): number {
  let result = 0;
  for (let i = from; i < to; i++) result += weights[i] * curve[Math.min(i + delay, curve.length - 1)];
  return result;
}

function weightedPeak(curve: Float32Array, weights: Float32Array, { from, to }: FrameRange): number {
  let result = 0;
  for (let i = from; i < to; i++) result = Math.max(result, weights[i] * curve[i]);
  return result;
}

function highest(curve: Float32Array, { from, to }: FrameRange): number {
  let result = curve[from];
  for (let i = from; i < to; i++) result = Math.max(result, curve[i]);
  return result;
}

function lowest(curve: Float32Array, { from, to }: FrameRange): number {
  let result = curve[from];
  for (let i = from; i < to; i++) result = Math.min(result, curve[i]);
  return result;
}

/** Where a curve's weight lies, from 0 at the unit's start to 1 at its end. */
function centreOf(curve: Float32Array, unit: FrameRange): number {
  let moment = 0;
  for (let i = unit.from; i < unit.to; i++) moment += (i - unit.from + 0.5) * curve[i];
  return moment / total(curve, unit) / lengthOf(unit);
}

/** The largest gain from any frame to a later one. It may begin just before the unit. */
function largestClimb(curve: Float32Array, { from, to }: FrameRange): number {
  let valley = Infinity;
  let result = 0;
  for (let i = Math.max(0, from - PEAK_DELAY); i < to; i++) {
    valley = Math.min(valley, curve[i]);
    result = Math.max(result, curve[i] - valley);
  }
  return result;
}
