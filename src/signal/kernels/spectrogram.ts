/** The acoustic model's input, from a spectrogram of 16 bands a frame in bytes. */
import { exp2 } from "./logarithm";

/** For each frame: the weighted sums of its bands, and then the sum of the weights, in all four lanes. */
const SUMS_BYTES = 80;

/**
 * Writes, in 16 bits, `scale` times each level's height over its band's mean, or times `floor` if that is more. In that
 * mean a frame weighs 2 to the power of `emphasis` times its peak, and `fading` times less for each frame of distance.
 * `sums` is room for 20 floats a frame, and for two frames more.
 */
export function centreBands(
  output: usize,
  bands: usize,
  count: i32,
  emphasis: f32,
  fading: f32,
  floor: f32,
  scale: f32,
  sums: usize,
): void {
  const fade = f32x4.splat(fading);
  const later = sums + (count + 1) * SUMS_BYTES;
  memory.fill(sums, 0, SUMS_BYTES);
  memory.fill(later, 0, SUMS_BYTES);
  for (let frame = 0; frame < count; frame++) {
    const earlier = sums + frame * SUMS_BYTES;
    addFrame(earlier + SUMS_BYTES, earlier, bands + (frame << 4), emphasis, fade);
  }
  for (let frame = count - 1; frame >= 0; frame--) {
    const earlier = sums + (frame + 1) * SUMS_BYTES;
    const weight = f32x4.add(v128.load(earlier, 64), f32x4.mul(fade, v128.load(later, 64)));
    for (let band = 0; band < 16; band += 4) {
      const sum = f32x4.add(v128.load(earlier + (band << 2)), f32x4.mul(fade, v128.load(later + (band << 2))));
      const at = (frame << 4) + band;
      storeHeights(output + (at << 1), bands + at, f32x4.div(sum, weight), floor, scale);
    }
    addFrame(later, later, bands + (frame << 4), emphasis, fade);
  }
}

function addFrame(output: usize, sums: usize, levels: usize, emphasis: f32, fade: v128): void {
  let peak = v128.load(levels);
  peak = i8x16.max_u(peak, v128.shuffle<i64>(peak, peak, 1, 0));
  for (let bits = 32; bits >= 8; bits >>= 1) peak = i8x16.max_u(peak, i64x2.shr_u(peak, bits));
  const weight = exp2(f32x4.splat(emphasis * <f32>i8x16.extract_lane_u(peak, 0)));
  for (let band = 0; band < 16; band += 4) {
    const faded = f32x4.mul(fade, v128.load(sums + (band << 2)));
    v128.store(output + (band << 2), f32x4.add(faded, f32x4.mul(weight, levelsAt(levels + band))));
  }
  v128.store(output, f32x4.add(f32x4.mul(fade, v128.load(sums, 64)), weight), 64);
}

/** For four bands. */
export function storeHeights(output: usize, levels: usize, means: v128, floor: f32, scale: f32): void {
  const heights = f32x4.pmax(f32x4.sub(levelsAt(levels), means), f32x4.splat(floor));
  const whole = i32x4.trunc_sat_f32x4_s(f32x4.mul(heights, f32x4.splat(scale)));
  v128.store64_lane(output, i16x8.narrow_i32x4_s(whole, whole), 0);
}

export function levelsAt(address: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(address))));
}
