/** The measures of single frames, eight frames at a time. */
import { applyBank } from "./bank";
import { FRAMES_A, FRAMES_B, POWER_A, POWER_B, powerSpectra } from "./fft";
import { gatherFrames, laneAt, setLane } from "./lanes";
import { exp2, log2 } from "./logarithm";

const MAX_BANDS = 32;
const bands = memory.data(16 * MAX_BANDS, 16);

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
    for (let half = 0; half < 2; half++) {
      const lanes = half ? FRAMES_B : FRAMES_A;
      const start = (frame + 4 * half) * hop;
      gatherFrames(lanes, signal, start, start + hop, start + 2 * hop, start + 3 * hop, length);
      measureWaveforms(output + ((frame + 4 * half) << 2), stride, lanes, window, length);
    }
    powerSpectra(window, length, fft);
    for (let half = 0; half < 2; half++) {
      const target = output + ((frame + 4 * half) << 2) + 2 * stride;
      applyBank(bands, 16, half ? POWER_B : POWER_A, bank, bandCount + sumCount);
      measureBands(target, stride, bandCount, floor, cosine, exponent);
      storeLevels(levels + (frame + 4 * half) * bandCount, bandCount, levelScale, levelOffset);
      for (let sum = 0; sum < sumCount; sum++) v128.store(target + (2 + sum) * stride, laneAt(bands, bandCount + sum));
    }
  }
}

function measureWaveforms(output: usize, stride: usize, lanes: usize, window: usize, length: i32): void {
  let squares = f32x4.splat(0);
  let rectified = squares;
  for (let i = 0; i < length; i++) {
    const sample = laneAt(lanes, i);
    squares = f32x4.add(squares, f32x4.mul(sample, sample));
    rectified = f32x4.add(rectified, f32x4.mul(f32x4.abs(sample), v128.load32_splat(window + (i << 2))));
  }
  v128.store(output, squares);
  v128.store(output + stride, rectified);
}

/** Leaves the bands as their logarithms. */
function measureBands(output: usize, stride: usize, count: i32, floor: f32, cosine: usize, exponent: f32): void {
  let total = f32x4.splat(1e-25);
  for (let band = 0; band < count; band++) total = f32x4.add(total, laneAt(bands, band));
  let cepstrum = f32x4.splat(0);
  let compressed = cepstrum;
  for (let band = 0; band < count; band++) {
    const level = log2(f32x4.add(laneAt(bands, band), f32x4.mul(total, f32x4.splat(floor))));
    setLane(bands, band, level);
    cepstrum = f32x4.add(cepstrum, f32x4.mul(level, v128.load32_splat(cosine + (band << 2))));
    compressed = f32x4.add(compressed, exp2(f32x4.mul(level, f32x4.splat(exponent))));
  }
  v128.store(output, cepstrum);
  v128.store(output + stride, compressed);
}

function storeLevels(output: usize, count: i32, scale: f32, offset: f32): void {
  for (let band = 0; band < count; band += 4) {
    const early = i16x8.narrow_i32x4_s(levelOf(band, scale, offset), levelOf(band + 1, scale, offset));
    const late = i16x8.narrow_i32x4_s(levelOf(band + 2, scale, offset), levelOf(band + 3, scale, offset));
    const byBand = i8x16.narrow_i16x8_u(early, late);
    const byFrame = i8x16.shuffle(byBand, byBand, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    v128.store32_lane(output + band, byFrame, 0);
    v128.store32_lane(output + band + count, byFrame, 1);
    v128.store32_lane(output + band + 2 * count, byFrame, 2);
    v128.store32_lane(output + band + 3 * count, byFrame, 3);
  }
}

function levelOf(band: i32, scale: f32, offset: f32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(laneAt(bands, band), f32x4.splat(scale)), f32x4.splat(offset)));
}
