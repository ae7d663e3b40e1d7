/**
 * What 3PRO+ measures on each word or syllable. To add a measure, add a row and run `npm run fit`. A stored model names
 * the measures that it weighs, so a changed measure needs a new name.
 */
import {
  atLeast,
  atMost,
  type Curve,
  logarithm,
  minus,
  over,
  plus,
  squared,
  squareRoot,
  times,
} from "../../signal/arithmetic.js";
import { advanced, fadingSum, smoothed } from "../../signal/contour.js";
import { climbs, highests, lowests, type Ranges, totals } from "../../signal/summaries.js";
import type { Contours } from "./contours.js";
import type { Patterns } from "./network.js";

/** The groups in which shares of the score are reported. */
export const CUE_DESCRIPTIONS = {
  duration: "How long it is, and how much of it is consonants",
  loudness: "How loud it is, and how clearly voiced",
  rise: "Pitch rises and peaks, apart from a phrase's final rise",
  fall: "Pitch falls, and lower pitch afterwards",
  contrast: "How far its pitch lies from its surroundings, up or down",
  surprisal: "How unpredictable its energy and pitch are, as in the published 3PRO",
  position: "Its place in the phrase",
  pattern: "How much its pitch, loudness and spectrum together sound like an accent to a small network",
} as const;

export type Cue = keyof typeof CUE_DESCRIPTIONS;

/** The words or syllables of an utterance: one value each. */
export interface Units extends Ranges {
  readonly frameCount: Curve;
  /** In seconds. */
  readonly duration: Curve;
  readonly pauseBefore: Curve;
  readonly pauseAfter: Curve;
}

interface Curves extends Contours {
  /** The published method's Eq. 4. */
  readonly surprisal: Curve;
  /** Absent when the model has no network. */
  readonly patterns?: Patterns;
}

export interface Measure {
  readonly cue: Cue;
  /** Its value on every unit. Runs within `withCurves`. */
  of(curves: Curves, units: Units): Curve;
}

/** An accent's peak comes about this many frames after its vowel, and a rise that late belongs to what follows. */
const PEAK_DELAY = 5;
const LATE = 8;
/** For each frame: to a third in two seconds. */
const SLOW_FADE = 0.995;

// biome-ignore format: one row a measure
export const MEASURES: Readonly<Record<string, Measure>> = {
  duration: { cue: "duration", of: (_, units) => logarithm(between(units.duration, 0.08, 0.6)) },
  voicelessTime: { cue: "duration", of: (c, units) => softLog(minus(units.frameCount, totals(c.voicing, units)), 3) },
  vowelPlace: { cue: "duration", of: (c, units) => centreOf(c.vowels, units) },

  loudnessSum: { cue: "loudness", of: (c, units) => softLog(totals(squared(c.loudness), units), 1) },
  loudnessPeak: { cue: "loudness", of: (c, units) => highests(c.relief, units) },
  strongestVowel: { cue: "loudness", of: (c, units) => highests(smoothed(c.sonority, 6), units) },
  meanEnergy: { cue: "loudness", of: (c, units) => means(c.energy, units) },
  periodicity: { cue: "loudness", of: (c, units) => weightedMeans(c.periodicity, c.sonority, units) },

  vowelRise: { cue: "rise", of: (c, units) => amount(c.melody.accentRise, c.vowels, units) },
  lateRise: { cue: "rise", of: (c, units) => amount(advanced(c.melody.rise, LATE), c.vowels, units) },
  climb: { cue: "rise", of: (c, units) => softRoot(climbs(c.melody.accentPitch, beginningEarly(units))) },
  arch: { cue: "rise", of: (c, units) => amount(advanced(c.melody.arch, PEAK_DELAY), c.vowels, units) },

  vowelFall: { cue: "fall", of: (c, units) => amount(c.melody.fall, c.vowels, units) },
  dropAfter: { cue: "fall", of: (c, units) => peak(c.melody.aboveLater, c.sonority, units) },

  range: { cue: "contrast", of: (c, units) => softLog(rangeOf(c.melody.pitch, units), 0.3) },
  nearContrast: { cue: "contrast", of: (c, units) => peak(c.melody.nearContrast, c.sonority, units) },
  wideContrast: { cue: "contrast", of: (c, units) => peak(c.melody.wideContrast, c.sonority, units) },
  stepUpAfter: { cue: "contrast", of: (c, units) => atLeast(stepAfter(c.melody.pitch, c.vowels, units), 0) },

  surprisal: { cue: "surprisal", of: (c, units) => softLog(means(c.surprisal, units), 0.1) },

  finalRise: { cue: "position", of: (c, units) => amount(c.melody.finalRise, c.sonority, units) },
  pauseBefore: { cue: "position", of: (_, units) => between(units.pauseBefore, 0, 0.2) },
  pauseAfter: { cue: "position", of: (_, units) => between(units.pauseAfter, 0, 0.2) },

  accentPattern: { cue: "pattern", of: (c, units) => highests(c.patterns?.accent ?? times(c.loudness, 0), units) },
  focusPattern: { cue: "pattern", of: (c, units) => highests(c.patterns?.focus ?? times(c.loudness, 0), units) },
};

// The logarithm and the root even out the long tail of a measure that cannot be negative.
const softLog = (values: Curve, offset: number) => logarithm(plus(values, offset));
const softRoot = (values: Curve) => squareRoot(plus(values, 0.01));
const between = (values: Curve, low: number, high: number) => atMost(atLeast(values, low), high);

const means = (curve: Curve, units: Units) => over(totals(curve, units), units.frameCount);
const rangeOf = (curve: Curve, units: Units) => minus(highests(curve, units), lowests(curve, units));
const beginningEarly = ({ from, to }: Ranges) => ({ from: atLeast(minus(from, PEAK_DELAY), 0), to });

function weightedMeans(curve: Curve, weights: Curve, units: Units): Curve {
  return over(totals(times(curve, weights), units), totals(weights, units));
}

function amount(curve: Curve, weights: Curve, units: Units): Curve {
  return softRoot(totals(times(curve, weights), units));
}

function peak(curve: Curve, weights: Curve, units: Units): Curve {
  return softRoot(atLeast(highests(times(curve, weights), units), 0));
}

/** How far a curve's weighted mean over the next seconds lies above that in the unit. 0 with nothing there. */
function stepAfter(curve: Curve, weights: Curve, units: Units): Curve {
  const lastFrames = { from: minus(units.to, 1), to: units.to };
  const after = (values: Curve) => totals(minus(fadingSum(values, SLOW_FADE, "later"), values), lastFrames);
  const weight = after(weights);
  const step = minus(after(times(curve, weights)), times(weightedMeans(curve, weights, units), weight));
  return over(step, plus(weight, 0.5));
}

/** Where a curve's weight lies, from 0 at the unit's start to 1 at its end. */
function centreOf(weights: Curve, units: Units): Curve {
  const frameEnds = fadingSum(plus(times(weights, 0), 1), 1, "earlier");
  return over(minus(minus(weightedMeans(frameEnds, weights, units), 0.5), units.from), units.frameCount);
}
