/**
 * Two networks that meet in one space: one hears each 20 ms step of the spectrogram, and one reads each letter among its
 * neighbours. The product of their vectors is the log of how much likelier that sound is for that letter than for any speech.
 */
import type { Span } from "../../common/span.js";
import { clamp } from "../../common/statistics.js";
import {
  inputCountFor,
  type Layer,
  layerOf,
  newSteps,
  ONE,
  runNetwork,
  type StoredLayer,
} from "../../signal/network.js";
import { FRAME_STEP, type FrameTracks, MEL_BANDS } from "../../signal/tracks.js";
import { kernels, newCurve, withCurves } from "../../signal/workspace.js";
import { FEATURE_COUNT, GAP } from "./letters.js";

const FRAMES_PER_STEP = 2;
/** In seconds. */
export const STEP = FRAMES_PER_STEP * FRAME_STEP;
/** The length of a vector. */
export const WIDTH = 32;
/** A step's vector begins with the log-odds of a pause, of a word's beginning at the step's start, and of a vowel. */
export const [PAUSE_ODDS, ONSET_ODDS, VOWEL_ODDS] = [0, 1, 2];
/** A letter has a vector for each of its two states, and then the log-odds of its transitions. */
export const LETTER_WIDTH = 2 * WIDTH + 8;

/** Steps are heard this many at a time, against the mean of those and of this many frames on either side. */
const BLOCK = 400;
const MEAN_REACH = 100;

export interface StoredModel {
  /** How the bands are centred: see the kernels `meanBands` and `centreBands`. */
  readonly input: { readonly emphasis: number; readonly floor: number; readonly scale: number };
  readonly sounds: readonly StoredLayer[];
  readonly letters: readonly StoredLayer[];
}

export interface AcousticModel extends Pick<StoredModel, "input"> {
  readonly sounds: readonly Layer[];
  readonly letters: readonly Layer[];
}

export function acousticModelOf({ input, sounds, letters }: StoredModel): AcousticModel {
  return { input, sounds: sounds.map(layerOf), letters: letters.map(layerOf) };
}

export type Spectrogram = Pick<FrameTracks, "bands" | "start" | "end">;

/** A stretch of audio as the model hears it. Step `i` lasts from `start + i * STEP` to the next. */
export interface Sounds {
  readonly start: number;
  readonly count: number;
  /** One vector after another, in units of `ONE`. */
  readonly vectors: Int16Array;
}

/** Hears the part of a span that has audio. */
export function listen(model: AcousticModel, { bands, start }: Spectrogram, span: Span): Sounds {
  const frameAt = (time: number) => clamp(Math.round((time - start) / FRAME_STEP), 0, bands.length / MEL_BANDS);
  const [from, to] = [frameAt(span.start), frameAt(span.end)];
  const count = Math.ceil((to - from) / FRAMES_PER_STEP);
  const vectors = new Int16Array(count * WIDTH);
  const size = Math.ceil(count / Math.ceil(count / BLOCK));
  for (let step = 0; step < count; step += size) {
    const steps = Math.min(size, count - step);
    const first = from + FRAMES_PER_STEP * step;
    const last = first + FRAMES_PER_STEP * steps;
    withCurves(() => {
      const { emphasis, floor, scale } = model.input;
      const meanFrom = Math.max(from, first - MEAN_REACH);
      const meanCount = Math.min(to, last + MEAN_REACH) - meanFrom;
      const means = newCurve(MEL_BANDS).byteOffset;
      kernels.meanBands(means, framesAt(bands, meanFrom, meanCount), meanCount, emphasis);
      const frames = inputCountFor(model.sounds, steps);
      const input = newSteps(frames, MEL_BANDS);
      const levels = framesAt(bands, (first + last - frames) / 2, frames);
      kernels.centreBands(input.byteOffset, levels, frames, means, floor, ONE * scale);
      vectors.set(runNetwork(model.sounds, input), step * WIDTH);
    });
  }
  return { start: start + (from - 0.5) * FRAME_STEP, count, vectors };
}

/** The address of a copy of some frames, in which the recording's first and last frames go on for ever. */
function framesAt(bands: Uint8Array, from: number, count: number): number {
  const { buffer, byteOffset } = newCurve((count * MEL_BANDS) / 4);
  const copy = new Uint8Array(buffer, byteOffset, count * MEL_BANDS);
  const total = bands.length / MEL_BANDS;
  for (let done = 0; done < count; ) {
    const frame = clamp(from + done, 0, total - 1);
    const run = frame === from + done ? Math.min(count - done, total - frame) : 1;
    copy.set(bands.subarray(frame * MEL_BANDS, (frame + run) * MEL_BANDS), done * MEL_BANDS);
    done += run;
  }
  return byteOffset;
}

/** The steps `from` up to `to`. */
export function stepsOf({ start, vectors }: Sounds, from: number, to: number): Sounds {
  return { start: start + from * STEP, count: to - from, vectors: vectors.subarray(from * WIDTH, to * WIDTH) };
}

export function oddsAt({ vectors }: Sounds, step: number, place: number): number {
  return vectors[step * WIDTH + place] / ONE;
}

/** `LETTER_WIDTH` values for each letter. Only within `withCurves`. */
export function read(model: AcousticModel, letters: readonly number[]): Int16Array {
  const count = inputCountFor(model.letters, letters.length);
  const margin = (count - letters.length) / 2;
  const input = newSteps(count, FEATURE_COUNT).fill(0);
  for (let i = 0; i < count; i++) {
    for (let bits = letters[i - margin] ?? GAP; bits !== 0; bits &= bits - 1) {
      input[i * FEATURE_COUNT + 31 - Math.clz32(bits & -bits)] = ONE;
    }
  }
  return runNetwork(model.letters, input);
}
