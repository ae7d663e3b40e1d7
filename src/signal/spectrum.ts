import { kernels, reserveLanes, storeTable } from "./workspace.js";

/** 32 ms at 8 kHz for the frame measures, and 64 ms at 4 kHz for YAAPT's spectral stage. */
export const FFT_SIZE = 256;
export const BINS = FFT_SIZE / 2;

const twiddles = storeTable(
  Float32Array,
  new Float32Array(2 * FFT_SIZE).map((_, i) => {
    const angle = (2 * Math.PI * (i >> 1)) / FFT_SIZE;
    return i % 2 === 0 ? Math.cos(angle) : -Math.sin(angle);
  }),
);
/** A radix-4 transform leaves each bin at the index with its four base-4 digits reversed. */
const order = storeTable(
  Int32Array,
  new Int32Array(FFT_SIZE).map((_, k) => ((k & 3) << 6) | ((k & 12) << 2) | ((k & 48) >> 2) | (k >> 6)),
);

/** Two sets of lanes to fill with frames, and where `transformFrames` leaves their power spectra. */
export const FRAME_LANES = [reserveLanes(FFT_SIZE), reserveLanes(FFT_SIZE)] as const;
export const POWER_LANES = [reserveLanes(BINS), reserveLanes(BINS)] as const;

export function storeHammingWindow(length: number): number {
  const weightAt = (i: number) => 0.54 - 0.46 * Math.cos((2 * Math.PI * (i + 0.5)) / length);
  return storeTable(
    Float32Array,
    new Float32Array(length).map((_, i) => weightAt(i)),
  );
}

export function transformFrames(window: number, length: number): void {
  kernels.powerSpectra(
    POWER_LANES[0],
    POWER_LANES[1],
    FRAME_LANES[0],
    FRAME_LANES[1],
    window,
    length,
    FFT_SIZE,
    twiddles,
    order,
  );
}
