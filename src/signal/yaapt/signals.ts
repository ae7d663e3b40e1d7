/** YAAPT's two signals: the waveform and its square, band-passed. Squaring restores a weak or missing fundamental. */
import { HighPass } from "../high-pass.js";
import { designLowPass, FilterSlot } from "../low-pass.js";
import { ANALYSIS_RATE, HOP } from "../resampler.js";
import { kernels, reserve } from "../workspace.js";
import { MAX_STRETCH } from "./energy-ratio.js";

const BAND = { low: 50, high: 1500 };
/** For this band, half the analysis rate is enough. */
export const PITCH_RATE = ANALYSIS_RATE / 2;
/** The 8 kHz samples needed before a stretch's first frame centre, and after its last. */
export const MARGIN = 400;

const lowPass = designLowPass(ANALYSIS_RATE, PITCH_RATE, BAND.high, 0.002);
const slot = new FilterSlot(1, lowPass.taps);
const wideband = reserve(Float32Array, MAX_STRETCH * HOP + 2 * MARGIN + lowPass.taps);
const plain = reserve(Float32Array, wideband.length / 2);
const squared = reserve(Float32Array, wideband.length / 2);

/** The addresses of the two signals. */
export const SIGNALS = [plain.byteOffset, squared.byteOffset] as const;

/** Makes both signals from a stretch's samples, margins included. */
export function prepareSignals(samples: Float32Array): void {
  const count = samples.length / 2;
  wideband.fill(0, 0, samples.length + lowPass.taps).set(samples, lowPass.lead);
  slot.run(lowPass, plain.byteOffset, wideband.byteOffset, count);
  kernels.square(wideband.byteOffset, wideband.byteOffset, samples.length + lowPass.taps);
  slot.run(lowPass, squared.byteOffset, wideband.byteOffset, count);
  new HighPass(BAND.low, PITCH_RATE).run(squared.subarray(0, count));
}

/** Puts `length` samples around each of four listed frames side by side. The list's last frame fills spare lanes. */
export function gatherAround(
  lanes: number,
  signal: number,
  frames: readonly number[],
  first: number,
  length: number,
): void {
  const last = frames.length - 1;
  const offset = (MARGIN - length) / 2;
  const hop = HOP / 2;
  const a = offset + hop * frames[first];
  const b = offset + hop * frames[Math.min(first + 1, last)];
  const c = offset + hop * frames[Math.min(first + 2, last)];
  const d = offset + hop * frames[Math.min(first + 3, last)];
  kernels.gatherFrames(lanes, signal, a, b, c, d, length);
}
