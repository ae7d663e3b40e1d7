/** A small network that hears accents, stressed vowels and phrase ends in an utterance's contours and spectrum. */
import { dot } from "../../common/statistics.js";
import { type Curve, minus } from "../../signal/arithmetic.js";
import { advanced, smoothed } from "../../signal/contour.js";
import { inputCountFor, type Layer, newSteps, ONE, runNetwork } from "../../signal/network.js";
import { totalOf } from "../../signal/summaries.js";
import { type FrameRange, MEL_BANDS } from "../../signal/tracks.js";
import { newCurve } from "../../signal/workspace.js";
import type { Contours } from "./contours.js";

/** Each step of the network takes this many frames, and gives this many values for each. */
export const FRAMES_PER_STEP = 4;
export const OUTPUTS = 4;

/** The outputs in their order. The last finds the ends of words, only because learning that helps the others. */
export interface Patterns {
  /** The log-odds that the word is prominent, in its accented vowel. */
  readonly accent: Curve;
  /** Highest in a word's stressed vowel. */
  readonly stress: Curve;
  /** The log-odds of a phrase's end, in a word's last frames. */
  readonly boundary: Curve;
}

/** The bands, eight contours, and last the two inputs that are 0 without words. */
export const INPUTS = MEL_BANDS + 10;
/** In steps of a band's level: how far under its mean a band is still heard, and what counts as 1. */
const [BAND_FLOOR, BAND_SCALE] = [-48, 16];

/** Only within `withCurves`. */
export function findPatterns(network: readonly Layer[], input: Int16Array): Patterns {
  const length = input.length / INPUTS;
  const steps = Math.ceil(length / FRAMES_PER_STEP);
  const frames = inputCountFor(network, steps);
  const padded = newSteps(frames, INPUTS).fill(0);
  padded.set(input, (INPUTS * (frames - FRAMES_PER_STEP * steps)) / 2);
  const output = runNetwork(network, padded);
  const curveAt = (place: number) => {
    const curve = newCurve(length);
    for (let frame = 0; frame < length; frame++) curve[frame] = output[frame * OUTPUTS + place] / ONE;
    return curve;
  };
  return { accent: curveAt(0), stress: curveAt(1), boundary: curveAt(2) };
}

/** `INPUTS` values for one frame after another, each about -1 to 1 in units of `ONE`. Only within `withCurves`. */
export function networkInput(bands: Uint8Array, contours: Contours, words: readonly FrameRange[]): Int16Array {
  const { melody, loudness, energy, voicing, sonority, periodicity } = contours;
  const { length } = loudness;
  const input = newSteps(length, INPUTS);
  const blank = () => newCurve(length).fill(0);
  let column = 0;
  const add = (curve: Curve, scale: number, centre = 0, floor = -Infinity) =>
    writeColumn(input, column++, curve, ONE * scale, centre, floor);

  const band = blank();
  for (let number = 0; number < MEL_BANDS; number++) {
    for (let frame = 0; frame < length; frame++) band[frame] = bands[frame * MEL_BANDS + number];
    add(band, 1 / BAND_SCALE, dot(band, loudness) / (totalOf(loudness) || 1), BAND_FLOOR);
  }
  add(melody.pitch, 1);
  add(minus(melody.pitch, advanced(melody.pitch, -1)), 8);
  add(loudness, 3, 1 / 3);
  add(energy, 3, 1 / 2);
  add(voicing, 2, 1 / 2);
  add(sonority, 3, 1 / 3);
  add(periodicity, 2, 1 / 2);
  // This tells the utterance from the zeros around it.
  add(blank().fill(1), 1);

  const [lengths, onsets] = [blank(), blank()];
  for (const { from, to } of words) {
    lengths.fill(Math.log1p(Math.min(to - from, 70) / 5), from, to);
    onsets[from] = 1;
  }
  add(lengths, 0.7);
  add(smoothed(onsets, 1.5), 5);
  return input;
}

function writeColumn(input: Int16Array, column: number, curve: Curve, scale: number, centre: number, floor: number) {
  for (let frame = 0, at = column; frame < curve.length; frame++, at += INPUTS)
    input[at] = scale * Math.max(floor, curve[frame] - centre);
}
