export const FFT_SIZE = 256;
export const BINS = FFT_SIZE / 2;

/** Two sets of lanes to fill with frames, and where `powerSpectra` leaves their spectra. */
export const FRAMES_A = memory.data(16 * FFT_SIZE, 16);
export const POWER_A = memory.data(16 * BINS + 64, 16);
export const FRAMES_B = memory.data(16 * FFT_SIZE, 16);
export const POWER_B = memory.data(16 * BINS + 64, 16);

const FRAME_BYTES: usize = 16 * FFT_SIZE;
/** The transform leaves each bin at the index with its four base-4 digits reversed. These are the offsets, in bytes. */
const PLACES = memory.data(4 * (FFT_SIZE + 1));
for (let bin = 0; bin <= FFT_SIZE; bin++)
  store<i32>(PLACES + (bin << 2), (((bin & 3) << 6) | ((bin & 12) << 2) | ((bin & 48) >> 2) | ((bin & 192) >> 6)) << 4);

/**
 * One complex transform serves both sets, as its real and its imaginary part. Frames have `length` samples, and are
 * overwritten. `twiddles` holds cos and -sin of 2 pi k / FFT_SIZE.
 */
export function powerSpectra(window: usize, length: i32, twiddles: usize): void {
  applyWindow(window, length);
  for (let span = FFT_SIZE; span > 1; span >>= 2) radix4Pass(span, twiddles);
  let place: usize = 0;
  do {
    const own = load<usize>(place, PLACES);
    const mirror = load<usize>(4 * FFT_SIZE - place, PLACES);
    const re = v128.load(own, FRAMES_A);
    const im = v128.load(own, FRAMES_B);
    const mirrorRe = v128.load(mirror, FRAMES_A);
    const mirrorIm = v128.load(mirror, FRAMES_B);
    v128.store(place << 2, squaredNorm(f32x4.add(re, mirrorRe), f32x4.sub(im, mirrorIm)), POWER_A);
    v128.store(place << 2, squaredNorm(f32x4.sub(re, mirrorRe), f32x4.add(im, mirrorIm)), POWER_B);
    place += 4;
  } while (place < 4 * BINS);
}

/** It also halves the frames, as each spectrum is the sum of two bins. */
function applyWindow(window: usize, length: i32): void {
  const half = f32x4.splat(0.5);
  let at: usize = 0;
  do {
    const weight = f32x4.mul(v128.load32_splat(window), half);
    v128.store(at, f32x4.mul(v128.load(at, FRAMES_A), weight), FRAMES_A);
    v128.store(at, f32x4.mul(v128.load(at, FRAMES_B), weight), FRAMES_B);
    window += 4;
    at += 16;
  } while (at < <usize>(length << 4));
  for (; at < FRAME_BYTES; at += 16) storePoint(at, f32x4.splat(0), f32x4.splat(0));
}

function squaredNorm(re: v128, im: v128): v128 {
  return f32x4.add(f32x4.mul(re, re), f32x4.mul(im, im));
}

/** One decimation-in-frequency pass over blocks of `span` points. */
function radix4Pass(span: i32, twiddles: usize): void {
  const quarter: usize = span << 2;
  const twiddleStep: usize = (FFT_SIZE / span) << 3;
  let a: usize = 0;
  let turn: usize = 0;
  do {
    const b = a + quarter;
    const c = b + quarter;
    const d = c + quarter;
    const evenSumRe = f32x4.add(v128.load(a, FRAMES_A), v128.load(c, FRAMES_A));
    const evenGapRe = f32x4.sub(v128.load(a, FRAMES_A), v128.load(c, FRAMES_A));
    const evenSumIm = f32x4.add(v128.load(a, FRAMES_B), v128.load(c, FRAMES_B));
    const evenGapIm = f32x4.sub(v128.load(a, FRAMES_B), v128.load(c, FRAMES_B));
    const oddSumRe = f32x4.add(v128.load(b, FRAMES_A), v128.load(d, FRAMES_A));
    const oddGapRe = f32x4.sub(v128.load(b, FRAMES_A), v128.load(d, FRAMES_A));
    const oddSumIm = f32x4.add(v128.load(b, FRAMES_B), v128.load(d, FRAMES_B));
    const oddGapIm = f32x4.sub(v128.load(b, FRAMES_B), v128.load(d, FRAMES_B));
    storePoint(a, f32x4.add(evenSumRe, oddSumRe), f32x4.add(evenSumIm, oddSumIm));
    storeRotated(b, f32x4.add(evenGapRe, oddGapIm), f32x4.sub(evenGapIm, oddGapRe), twiddles, turn);
    storeRotated(c, f32x4.sub(evenSumRe, oddSumRe), f32x4.sub(evenSumIm, oddSumIm), twiddles + turn, turn);
    storeRotated(d, f32x4.sub(evenGapRe, oddGapIm), f32x4.add(evenGapIm, oddGapRe), twiddles + 2 * turn, turn);
    a = d + quarter;
    if (a >= FRAME_BYTES) {
      a -= FRAME_BYTES - 16;
      turn += twiddleStep;
    }
  } while (a !== quarter);
}

function storePoint(at: usize, re: v128, im: v128): void {
  v128.store(at, re, FRAMES_A);
  v128.store(at, im, FRAMES_B);
}

/** A third of the butterflies turn nothing. */
function storeRotated(at: usize, re: v128, im: v128, twiddles: usize, turn: usize): void {
  if (turn === 0) storePoint(at, re, im);
  else {
    const cosine = v128.load32_splat(twiddles + turn);
    const sine = v128.load32_splat(twiddles + turn, 4);
    storePoint(
      at,
      f32x4.sub(f32x4.mul(re, cosine), f32x4.mul(im, sine)),
      f32x4.add(f32x4.mul(re, sine), f32x4.mul(im, cosine)),
    );
  }
}
