import { laneAt, setLane } from "./lanes";

/**
 * The power spectra, bins 0 to size / 2 - 1, of two sets of lanes, which are overwritten. One complex transform serves
 * both, as its real and its imaginary part. Frames have `length` samples and are padded to `size`, a power of 4.
 * `twiddles` holds cos and -sin of 2 pi k / size, and `order` the position at which the transform leaves each bin.
 */
export function powerSpectra(
  powerA: usize,
  powerB: usize,
  lanesA: usize,
  lanesB: usize,
  window: usize,
  length: i32,
  size: i32,
  twiddles: usize,
  order: usize,
): void {
  applyWindow(lanesA, window, length, size);
  applyWindow(lanesB, window, length, size);
  for (let span = size; span > 1; span >>= 2) radix4Pass(lanesA, lanesB, size, span, twiddles);
  const quarter = f32x4.splat(0.25);
  for (let bin = 0; bin < size >> 1; bin++) {
    const own = load<i32>(order + (bin << 2));
    const mirror = load<i32>(order + (((size - bin) & (size - 1)) << 2));
    const re = laneAt(lanesA, own);
    const im = laneAt(lanesB, own);
    const mirrorRe = laneAt(lanesA, mirror);
    const mirrorIm = laneAt(lanesB, mirror);
    setLane(powerA, bin, f32x4.mul(squaredNorm(f32x4.add(re, mirrorRe), f32x4.sub(im, mirrorIm)), quarter));
    setLane(powerB, bin, f32x4.mul(squaredNorm(f32x4.sub(re, mirrorRe), f32x4.add(im, mirrorIm)), quarter));
  }
}

function applyWindow(lanes: usize, window: usize, length: i32, size: i32): void {
  for (let i = 0; i < length; i++) setLane(lanes, i, f32x4.mul(laneAt(lanes, i), v128.load32_splat(window + (i << 2))));
  for (let i = length; i < size; i++) setLane(lanes, i, f32x4.splat(0));
}

function squaredNorm(re: v128, im: v128): v128 {
  return f32x4.add(f32x4.mul(re, re), f32x4.mul(im, im));
}

/** One decimation-in-frequency pass over blocks of `span` points. */
function radix4Pass(re: usize, im: usize, size: i32, span: i32, twiddles: usize): void {
  const quarter = span >> 2;
  const twiddleStep = (size / span) << 3;
  for (let k = 0; k < quarter; k++) {
    const turn = k * twiddleStep;
    for (let a = k; a < size; a += span) {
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
