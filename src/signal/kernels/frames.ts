/** The measures of single frames, eight frames at a time. */
import { applyBank } from "./bank";
import { FRAMES_A, FRAMES_B, powerSpectra } from "./fft";
import { gatherFrames, laneAt, setLane } from "./lanes";
import { exp2, log2 } from "./logarithm";

const MAX_BANDS = 32;
/** A band's power in the first four frames, and then in the last four. */
const BANDS = memory.data(32 * MAX_BANDS, 16);

/**
 * Writes these curves, `stride` bytes apart: the sum of squares, the windowed sum of absolute values, the bands' base-2
 * logarithms weighted by `cosine`, the sum of the bands to the power `exponent`, and the `sumCount` further rows of the
 * filter bank. Each of the `bandCount` bands first gains `floor` times their total. `levels` gets the bands of one frame
 * after another as bytes, `levelScale` to a doubling of power and `levelOffset` at a power of 1.
 */
export function measureFrames(
  output: usize,
  stride: usize,
  signal: usize,
  count: i32,
  hop: i32,
  length: i32,
  window: usize,
  fft: usize,
  bank: usize,
  bandCount: i32,
  sumCount: i32,
  floor: f32,
  cosine: usize,
  exponent: f32,
  levels: usize,
  levelScale: f32,
  levelOffset: f32,
): void {
  for (let frame = 0; frame < count; frame += 8) {
    gatherFrames(FRAMES_A, signal + ((frame * hop) << 2), 0, hop, 2 * hop, 3 * hop, length);
    gatherFrames(FRAMES_B, signal + (((frame + 4) * hop) << 2), 0, hop, 2 * hop, 3 * hop, length);
    measureWaveforms(output + (frame << 2), stride, window, length);
    powerSpectra(window, length, fft);
    applyBank(BANDS, 32, bank, bandCount + sumCount);
    for (let half = 0; half < 2; half++) {
      const target = output + ((frame + 4 * half) << 2) + 2 * stride;
      const bands = BANDS + 16 * half;
      measureBands(target, stride, bands, bandCount, floor, cosine, exponent);
      storeLevels(levels + (frame + 4 * half) * bandCount, bands, bandCount, levelScale, levelOffset);
      for (let sum = 0; sum < sumCount; sum++) v128.store(target + (2 + sum) * stride, bandAt(bands, bandCount + sum));
    }
  }
}

function bandAt(bands: usize, band: i32): v128 {
  return laneAt(bands, 2 * band);
}

function measureWaveforms(output: usize, stride: usize, window: usize, length: i32): void {
  let squaresA = f32x4.splat(0);
  let squaresB = squaresA;
  let rectifiedA = squaresA;
  let rectifiedB = squaresA;
  let at: usize = 0;
  do {
    const a = v128.load(at, FRAMES_A);
    const b = v128.load(at, FRAMES_B);
    const weight = v128.load32_splat(window);
    squaresA = f32x4.add(squaresA, f32x4.mul(a, a));
    squaresB = f32x4.add(squaresB, f32x4.mul(b, b));
    rectifiedA = f32x4.add(rectifiedA, f32x4.mul(f32x4.abs(a), weight));
    rectifiedB = f32x4.add(rectifiedB, f32x4.mul(f32x4.abs(b), weight));
    window += 4;
    at += 16;
  } while (at < <usize>(length << 4));
  v128.store(output, squaresA);
  v128.store(output, squaresB, 16);
  v128.store(output + stride, rectifiedA);
  v128.store(output + stride, rectifiedB, 16);
}

/** Leaves the bands as their logarithms. */
function measureBands(
  output: usize,
  stride: usize,
  bands: usize,
  count: i32,
  floor: f32,
  cosine: usize,
  exponent: f32,
): void {
  let total = f32x4.splat(1e-25);
  for (let band = 0; band < count; band++) total = f32x4.add(total, bandAt(bands, band));
  let cepstrum = f32x4.splat(0);
  let compressed = cepstrum;
  for (let band = 0; band < count; band++) {
    const level = log2(f32x4.add(bandAt(bands, band), f32x4.mul(total, f32x4.splat(floor))));
    setLane(bands, 2 * band, level);
    cepstrum = f32x4.add(cepstrum, f32x4.mul(level, v128.load32_splat(cosine + (band << 2))));
    compressed = f32x4.add(compressed, exp2(f32x4.mul(level, f32x4.splat(exponent))));
  }
  v128.store(output, cepstrum);
  v128.store(output + stride, compressed);
}

function storeLevels(output: usize, bands: usize, count: i32, scale: f32, offset: f32): void {
  for (let band = 0; band < count; band += 4) {
    const early = i16x8.narrow_i32x4_s(levelOf(bands, band, scale, offset), levelOf(bands, band + 1, scale, offset));
    const late = i16x8.narrow_i32x4_s(levelOf(bands, band + 2, scale, offset), levelOf(bands, band + 3, scale, offset));
    const byBand = i8x16.narrow_i16x8_u(early, late);
    const byFrame = i8x16.shuffle(byBand, byBand, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    v128.store32_lane(output + band, byFrame, 0);
    v128.store32_lane(output + band + count, byFrame, 1);
    v128.store32_lane(output + band + 2 * count, byFrame, 2);
    v128.store32_lane(output + band + 3 * count, byFrame, 3);
  }
}

function levelOf(bands: usize, band: i32, scale: f32, offset: f32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(bandAt(bands, band), f32x4.splat(scale)), f32x4.splat(offset)));
}
