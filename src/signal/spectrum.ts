/** The tables that the kernels' Fourier transform needs. */
import { storeTable } from "./workspace.js";

/** As in `kernels/fft.ts`: 32 ms at 8 kHz for the frame measures, and 64 ms at 4 kHz for YAAPT's spectral stage. */
export const FFT_SIZE = 256;

export const TWIDDLES = storeTable(
  new Float32Array(2 * FFT_SIZE).map((_, i) => {
    const angle = (2 * Math.PI * (i >> 1)) / FFT_SIZE;
    return i % 2 === 0 ? Math.cos(angle) : -Math.sin(angle);
  }),
);

export function storeHammingWindow(length: number): number {
  return storeTable(new Float32Array(length).map((_, i) => 0.54 - 0.46 * Math.cos((2 * Math.PI * (i + 0.5)) / length)));
}

/** A row of a filter bank, as `kernels/bank.ts` reads it: the weight of each frequency between two limits. */
export function bankRow(sampleRate: number, low: number, high: number, weightOf = (_hertz: number) => 1): number[] {
  const binWidth = sampleRate / FFT_SIZE;
  const first = Math.ceil(low / binWidth);
  const weights: number[] = [];
  for (let bin = first; bin * binWidth <= high; bin++) weights.push(weightOf(bin * binWidth));
  if (weights.length % 2 === 1) weights.push(0);
  return [first, weights.length, ...weights];
}
