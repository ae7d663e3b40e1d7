/** A small network that hears accents, stress, phrase ends and focus in an utterance's contours and spectrum. */
import { type Curve, minus } from "../../signal/arithmetic.js";
import { advanced, smoothed } from "../../signal/contour.js";
import { columnOf, inputCountFor, type Layer, newSteps, ONE, runNetwork, setColumn } from "../../signal/network.js";
import { type FrameRange, MEL_BANDS } from "../../signal/tracks.js";
import { addressOf, kernels, newBytes, newCurve } from "../../signal/workspace.js";
import type { Contours } from "./contours.js";

/** Each step of the network takes this many frames, and gives this many values for each. */
export const FRAMES_PER_STEP = 4;
export const OUTPUTS = 4;

/** The outputs in their order. */
export interface Patterns {
  /** The log-odds that the word is prominent, in its accented vowel. */
  readonly accent: Curve;
  /** Highest in a word's stressed vowel. */
  readonly stress: Curve;
  /** The log-odds of a phrase's end, in a word's last frames. */
  readonly boundary: Curve;
  /** Highest in the word that has a narrow focus. */
  readonly focus: Curve;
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
  const curveAt = (place: number) => columnOf(output, OUTPUTS, place).subarray(0, length);
  return { accent: curveAt(0), stress: curveAt(1), boundary: curveAt(2), focus: curveAt(3) };
}

/** `INPUTS` values for one frame after another, each about -1 to 1 in units of `ONE`. Only within `withCurves`. */
export function networkInput(bands: Uint8Array, contours: Contours, words: readonly FrameRange[]): Int16Array {
  const { melody, loudness, energy, voicing, sonority, periodicity } = contours;
  const { length } = loudness;
  const input = newSteps(length, INPUTS);
  const blank = () => newCurve(length).fill(0);
  const levels = newBytes(bands.length);
  levels.set(bands);
  // biome-ignore format: the arguments read better in groups
  kernels.writeBands(
    input.byteOffset, 2 * INPUTS, levels.byteOffset, length,
    addressOf(loudness), BAND_FLOOR, ONE / BAND_SCALE,
  );

  let column = MEL_BANDS;
  const add = (curve: Curve, scale: number, centre = 0) => setColumn(input, INPUTS, column++, curve, scale, centre);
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
