import { laneAt, setLane } from "./lanes";

export const FFT_SIZE = 256;
export const BINS = FFT_SIZE / 2;

/** Two sets of lanes to fill with frames, and where `powerSpectra` leaves their spectra. */
export const FRAMES_A = memory.data(16 * FFT_SIZE, 16);
export const POWER_A = memory.data(16 * BINS + 64, 16);
export const FRAMES_B = memory.data(16 * FFT_SIZE, 16);
export const POWER_B = memory.data(16 * BINS, 16);

/**
 * One complex transform serves both sets, as its real and its imaginary part. Frames have `length` samples, and are
 * overwritten. `twiddles` holds cos and -sin of 2 pi k / FFT_SIZE.
 */
export function powerSpectra(window: usize, length: i32, twiddles: usize): void {
  applyWindow(FRAMES_A, window, length);
  applyWindow(FRAMES_B, window, length);
  for (let span = FFT_SIZE; span > 1; span >>= 2) radix4Pass(FRAMES_A, FRAMES_B, span, twiddles);
  const quarter = f32x4.splat(0.25);
  for (let bin = 0; bin < BINS; bin++) {
    const re = laneAt(FRAMES_A, placeOf(bin));
    const im = laneAt(FRAMES_B, placeOf(bin));
    const mirrorRe = laneAt(FRAMES_A, placeOf(FFT_SIZE - bin));
    const mirrorIm = laneAt(FRAMES_B, placeOf(FFT_SIZE - bin));
    setLane(POWER_A, bin, f32x4.mul(squaredNorm(f32x4.add(re, mirrorRe), f32x4.sub(im, mirrorIm)), quarter));
    setLane(POWER_B, bin, f32x4.mul(squaredNorm(f32x4.sub(re, mirrorRe), f32x4.add(im, mirrorIm)), quarter));
  }
}

/** The transform leaves each bin at the index with its four base-4 digits reversed. */
function placeOf(bin: i32): i32 {
  return ((bin & 3) << 6) | ((bin & 12) << 2) | ((bin & 48) >> 2) | ((bin & 192) >> 6);
}

function applyWindow(lanes: usize, window: usize, length: i32): void {
  for (let i = 0; i < length; i++) setLane(lanes, i, f32x4.mul(laneAt(lanes, i), v128.load32_splat(window + (i << 2))));
  for (let i = length; i < FFT_SIZE; i++) setLane(lanes, i, f32x4.splat(0));
}

function squaredNorm(re: v128, im: v128): v128 {
  return f32x4.add(f32x4.mul(re, re), f32x4.mul(im, im));
}

/** One decimation-in-frequency pass over blocks of `span` points. */
function radix4Pass(re: usize, im: usize, span: i32, twiddles: usize): void {
  const quarter = span >> 2;
  const twiddleStep = (FFT_SIZE / span) << 3;
  for (let k = 0; k < quarter; k++) {
    const turn = k * twiddleStep;
    for (let a = k; a < FFT_SIZE; a += span) {
      const b = a + quarter;
      const c = b + quarter;
      const d = c + quarter;
      const evenSumRe = f32x4.add(laneAt(re, a), laneAt(re, c));
      const evenGapRe = f32x4.sub(laneAt(re, a), laneAt(re, c));
      const evenSumIm = f32x4.add(laneAt(im, a), laneAt(im, c));
      const evenGapIm = f32x4.sub(laneAt(im, a), laneAt(im, c));
      const oddSumRe = f32x4.add(laneAt(re, b), laneAt(re, d));
      const oddGapRe = f32x4.sub(laneAt(re, b), laneAt(re, d));
      const oddSumIm = f32x4.add(laneAt(im, b), laneAt(im, d));
      const oddGapIm = f32x4.sub(laneAt(im, b), laneAt(im, d));
      setLane(re, a, f32x4.add(evenSumRe, oddSumRe));
      setLane(im, a, f32x4.add(evenSumIm, oddSumIm));
      storeRotated(re, im, b, f32x4.add(evenGapRe, oddGapIm), f32x4.sub(evenGapIm, oddGapRe), twiddles + turn);
      storeRotated(re, im, c, f32x4.sub(evenSumRe, oddSumRe), f32x4.sub(evenSumIm, oddSumIm), twiddles + 2 * turn);
      storeRotated(re, im, d, f32x4.sub(evenGapRe, oddGapIm), f32x4.add(evenGapIm, oddGapRe), twiddles + 3 * turn);
    }
  }
}

function storeRotated(re: usize, im: usize, index: i32, valueRe: v128, valueIm: v128, twiddle: usize): void {
  const cosine = v128.load32_splat(twiddle);
  const sine = v128.load32_splat(twiddle, 4);
  setLane(re, index, f32x4.sub(f32x4.mul(valueRe, cosine), f32x4.mul(valueIm, sine)));
  setLane(im, index, f32x4.add(f32x4.mul(valueRe, sine), f32x4.mul(valueIm, cosine)));
}
