/** What the salience network sees: levels on a logarithmic frequency scale, where harmonics lie at fixed distances. */
import { atLeast, type Curve, log2, minus, over } from "../arithmetic.js";
import { bankRow, FFT_SIZE, storeHammingWindow, TWIDDLES } from "../spectrum.js";
import { highestOf } from "../summaries.js";
import { copyOf, kernels, newCurve } from "../workspace.js";
import { halved, MARGIN, PITCH_HOP, PITCH_RATE } from "../yaapt/signals.js";

export const STEPS_PER_OCTAVE = 24;
/** Step 0, in Hz. The last is just under 2 kHz. */
export const LOWEST = 50;
const SPECTRUM_STEPS = 128;
/** The 64 ms windows overlap so much that every other frame is enough. */
export const FRAMES_PER_COLUMN = 2;
/** Columns of zeros before each curve: as far as any layer looks. */
export const PADDING = 12;
/** In doublings of power: 60 dB. */
const DEPTH = 20;

/** One curve a step and channel, `stride` values apart, each with `columns` values after its padding. */
export interface Planes {
  readonly values: Curve;
  readonly steps: number;
  readonly columns: number;
  readonly stride: number;
}

const window = storeHammingWindow(FFT_SIZE);
let bank: number[] | undefined;

/** A triangle, as wide as the steps are apart or, where they are closer, as the transform's bins. */
function rowOf(step: number): number[] {
  const centre = LOWEST * 2 ** (step / STEPS_PER_OCTAVE);
  const reach = Math.max(PITCH_RATE / FFT_SIZE, centre * (2 ** (1 / STEPS_PER_OCTAVE) - 1));
  const high = Math.min(centre + reach, PITCH_RATE / 2 - 1);
  return bankRow(PITCH_RATE, centre - reach, high, (hertz) => 1 - Math.abs(hertz - centre) / reach);
}

/** From 0 at the floor to 2 at the stretch's peak. Takes its samples with their margins. Only within `withCurves`. */
export function spectrogramOf(samples: Float32Array, frames: number): Planes {
  bank ??= Array.from({ length: SPECTRUM_STEPS }, (_, step) => rowOf(step)).flat();
  const columns = Math.ceil(frames / FRAMES_PER_COLUMN);
  const stride = PADDING + 8 * Math.ceil(columns / 8);
  const hop = FRAMES_PER_COLUMN * PITCH_HOP;
  const signal = newCurve(samples.length / 2 + 8 * hop).fill(0);
  signal.set(halved(samples).subarray((MARGIN - FFT_SIZE) / 2));
  const power = { values: newCurve(SPECTRUM_STEPS * stride + PADDING), steps: SPECTRUM_STEPS, columns, stride };
  // biome-ignore format: the arguments read better in groups
  kernels.spectrogram(
    power.values.byteOffset + 4 * PADDING, 4 * stride, columns,
    signal.byteOffset, hop, window, TWIDDLES, copyOf(bank).byteOffset, SPECTRUM_STEPS,
  );
  const levels = log2(withZeroPadding(power).values);
  const floor = Math.max(highestOf(levels) - DEPTH, -100);
  return { ...power, values: over(atLeast(minus(levels, floor), 0), DEPTH / 2) };
}

export function withZeroPadding(planes: Planes): Planes {
  const { values, columns, stride } = planes;
  values.fill(0, 0, PADDING);
  for (let at = PADDING; at < values.length; at += stride) values.fill(0, at + columns, at + stride);
  return planes;
}
