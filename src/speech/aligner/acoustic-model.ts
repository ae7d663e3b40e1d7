/**
 * Two networks that meet in one space: one hears each 20 ms step of the spectrogram, and one reads each letter among its
 * neighbours. The product of their vectors is the log of how much likelier that sound is for that letter than for any speech.
 */
import type { Span } from "../../common/span.js";
import { clamp } from "../../common/statistics.js";
import { atLeast } from "../../signal/arithmetic.js";
import {
  columnOf,
  inputCountFor,
  type Layer,
  layerOf,
  newSteps,
  ONE,
  runNetwork,
  type StoredLayer,
  setColumn,
} from "../../signal/network.js";
import { FRAME_STEP, type FrameTracks, MEL_BANDS } from "../../signal/tracks.js";
import { kernels, newBytes, newCurve, withCurves } from "../../signal/workspace.js";
import { FEATURE_COUNT, GAP } from "./letters.js";

const FRAMES_PER_STEP = 2;
/** In seconds. */
export const STEP = FRAMES_PER_STEP * FRAME_STEP;
/** The length of a vector. */
export const WIDTH = 32;
/**
 * A step's vector begins with the log-odds of a pause, of a word's beginning at the step's start, and of a vowel; the
 * score that the right letter can expect, which is low in noise; and the log-odds of a filler, where they are above 0.
 */
export const [PAUSE_ODDS, ONSET_ODDS, CLARITY, FILLER_ODDS] = [0, 1, 3, 4];
/** A letter has a vector for each of its two states, and then the log-odds of its transitions. */
export const LETTER_WIDTH = 2 * WIDTH + 8;

/** Steps are heard this many at a time, and this many frames on either side count towards their bands' means. */
const BLOCK = 200;
const MEAN_REACH = 200;
/** In frames. */
const CLOSURE = 10;
const CERTAIN = 10 * ONE;

export interface StoredModel {
  /** How the bands are centred: see the kernel `centreBands`. */
  readonly input: Readonly<Record<"emphasis" | "fading" | "floor" | "scale", number>>;
  readonly sounds: readonly StoredLayer[];
  readonly letters: readonly StoredLayer[];
}

export interface AcousticModel extends Pick<StoredModel, "input"> {
  readonly sounds: readonly Layer[];
  readonly letters: readonly Layer[];
  /** The blocks of each spectrogram that have been heard so far. */
  readonly heard: WeakMap<Uint8Array, Int16Array[]>;
}

export function acousticModelOf({ input, sounds, letters }: StoredModel): AcousticModel {
  return { input, sounds: sounds.map(layerOf), letters: letters.map(layerOf), heard: new WeakMap() };
}

export type Spectrogram = Pick<FrameTracks, "bands" | "start" | "end">;

/** A stretch of audio as the model hears it. Step `i` lasts from `start + i * STEP` to the next. */
export interface Sounds {
  readonly start: number;
  readonly count: number;
  /** One vector after another, in units of `ONE`. */
  readonly vectors: Int16Array;
}

/** Hears the part of a span that has audio. A step sounds the same whatever span it is asked for in. */
export function listen(model: AcousticModel, { bands, start }: Spectrogram, span: Span): Sounds {
  const origin = start - FRAME_STEP / 2;
  const total = Math.ceil(bands.length / MEL_BANDS / FRAMES_PER_STEP);
  const [from, to] = [span.start, span.end].map((time) => clamp(Math.round((time - origin) / STEP), 0, total));
  const blocks = model.heard.get(bands) ?? [];
  model.heard.set(bands, blocks);
  const count = Math.max(0, to - from);
  const vectors = new Int16Array(count * WIDTH);
  for (let step = from; step < to; ) {
    const block = Math.floor(step / BLOCK);
    const first = block * BLOCK;
    blocks[block] ??= withCurves(() => hear(model, bands, first, Math.min(BLOCK, total - first)).slice());
    vectors.set(blocks[block].subarray((step - first) * WIDTH, (to - first) * WIDTH), (step - from) * WIDTH);
    step = first + BLOCK;
  }
  return { start: origin + from * STEP, count, vectors };
}

function hear({ input, sounds }: AcousticModel, bands: Uint8Array, firstStep: number, steps: number): Int16Array {
  const needed = inputCountFor(sounds, steps);
  const first = FRAMES_PER_STEP * (firstStep + steps / 2) - needed / 2;
  const before = clamp(first, 0, MEAN_REACH);
  const count = before + needed + clamp(bands.length / MEL_BANDS - first - needed, 0, MEAN_REACH);
  const centred = newSteps(count, MEL_BANDS);
  // biome-ignore format: the arguments read better in groups
  kernels.centreBands(
    centred.byteOffset, framesAt(bands, first - before, count), count,
    input.emphasis, input.fading, input.floor, ONE * input.scale, newCurve(20 * (count + 2)).byteOffset,
  );
  const vectors = runNetwork(sounds, centred.subarray(before * MEL_BANDS, (before + needed) * MEL_BANDS));
  // A step that is no filler may still be other speech.
  setColumn(vectors, WIDTH, FILLER_ODDS, atLeast(columnOf(vectors, WIDTH, FILLER_ODDS), 0));
  markBlanks(vectors, bands, FRAMES_PER_STEP * firstStep);
  return vectors;
}

/** Centring hides that a long digital silence has no level at all. A short one may be a synthetic stop's closure. */
function markBlanks(vectors: Int16Array, bands: Uint8Array, firstFrame: number): void {
  const stepBytes = FRAMES_PER_STEP * MEL_BANDS;
  const first = firstFrame * MEL_BANDS;
  const own = bands.subarray(first, first + (vectors.length / WIDTH) * stepBytes);
  for (let at = own.indexOf(0); at >= 0; at = own.indexOf(0, at - (at % stepBytes) + stepBytes)) {
    const isBlank = !bands[first + at - CLOSURE * MEL_BANDS] && !bands[first + at + CLOSURE * MEL_BANDS];
    if (at % stepBytes === 0 && isBlank) vectors[(at / stepBytes) * WIDTH + PAUSE_ODDS] = CERTAIN;
  }
}

/** The address of a copy of some frames, in which the recording's first and last frames go on for ever. */
function framesAt(bands: Uint8Array, from: number, count: number): number {
  const copy = newBytes(count * MEL_BANDS);
  const total = bands.length / MEL_BANDS;
  for (let done = 0; done < count; ) {
    const frame = clamp(from + done, 0, total - 1);
    const run = frame === from + done ? Math.min(count - done, total - frame) : 1;
    copy.set(bands.subarray(frame * MEL_BANDS, (frame + run) * MEL_BANDS), done * MEL_BANDS);
    done += run;
  }
  return copy.byteOffset;
}

export function oddsAt({ vectors }: Sounds, step: number, place: number): number {
  return vectors[step * WIDTH + place] / ONE;
}

/** `LETTER_WIDTH` values for each letter. Only within `withCurves`. */
export function read(model: AcousticModel, letters: readonly number[]): Int16Array {
  const count = inputCountFor(model.letters, letters.length);
  const padded = new Int32Array(count).fill(GAP);
  padded.set(letters, (count - letters.length) / 2);
  const input = newSteps(count, FEATURE_COUNT).fill(0);
  padded.forEach((features, i) => {
    for (let bits = features; bits !== 0; bits &= bits - 1)
      input[i * FEATURE_COUNT + 31 - Math.clz32(bits & -bits)] = ONE;
  });
  return runNetwork(model.letters, input);
}
