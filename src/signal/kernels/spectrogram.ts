/** The acoustic model's input, from a spectrogram of 16 bands a frame in bytes. */
import { exp2 } from "./logarithm";

/** Writes each band's mean over `count` frames, in which a frame weighs 2 to the power of `emphasis` times its peak. */
export function meanBands(output: usize, bands: usize, count: i32, emphasis: f32): void {
  memory.fill(output, 0, 64);
  let total = f32x4.splat(0);
  for (let at = bands; at < bands + (count << 4); at += 16) {
    let peak = v128.load(at);
    peak = i8x16.max_u(peak, v128.shuffle<i64>(peak, peak, 1, 0));
    peak = i8x16.max_u(peak, i64x2.shr_u(peak, 32));
    peak = i8x16.max_u(peak, i64x2.shr_u(peak, 16));
    peak = i8x16.max_u(peak, i64x2.shr_u(peak, 8));
    const weight = exp2(f32x4.splat(emphasis * <f32>i8x16.extract_lane_u(peak, 0)));
    total = f32x4.add(total, weight);
    for (let band = 0; band < 16; band += 4) {
      const sum = output + (band << 2);
      v128.store(sum, f32x4.add(v128.load(sum), f32x4.mul(weight, levelsAt(at + band))));
    }
  }
  for (let sum = output; sum < output + 64; sum += 16) v128.store(sum, f32x4.div(v128.load(sum), total));
}

/** Writes, in 16 bits, `scale` times each level's height over its band's mean, or over `floor` if that is more. */
export function centreBands(output: usize, bands: usize, count: i32, means: usize, floor: f32, scale: f32): void {
  for (let i = 0; i < count << 4; i += 4) {
    const height = f32x4.pmax(f32x4.sub(levelsAt(bands + i), v128.load(means + ((i & 15) << 2))), f32x4.splat(floor));
    const whole = i32x4.trunc_sat_f32x4_s(f32x4.mul(height, f32x4.splat(scale)));
    v128.store64_lane(output + (i << 1), i16x8.narrow_i32x4_s(whole, whole), 0);
  }
}

function levelsAt(address: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(address))));
}
