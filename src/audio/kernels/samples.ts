/** Conversions of samples. They run on to the next multiple of eight. */

/** Interleaved 16-bit stereo into two channels. */
export function splitPairs(left: usize, right: usize, input: usize, count: i32): void {
  for (let at: usize = 0; at < <usize>(count << 1); at += 16) {
    const early = v128.load(input + (at << 1));
    const late = v128.load(input + (at << 1), 16);
    v128.store(left + at, i16x8.narrow_i32x4_s(lowHalves(early), lowHalves(late)));
    v128.store(right + at, i16x8.narrow_i32x4_s(i32x4.shr_s(early, 16), i32x4.shr_s(late, 16)));
  }
}

/** Every sample of 24 bits that lies `stride` bytes after the one before, to a full scale of 1. */
export function pickTriples(output: usize, input: usize, stride: usize, count: i32): void {
  const scale = f32x4.splat(1.0 / 2147483648);
  const end = output + (count << 2);
  do {
    const early = v128.load32_lane(input + stride, v128.load32_zero(input), 1);
    const late = v128.load32_lane(input + 3 * stride, v128.load32_zero(input + 2 * stride), 1);
    const samples = i32x4.shl(v128.shuffle<i64>(early, late, 0, 2), 8);
    v128.store(output, f32x4.mul(f32x4.convert_i32x4_s(samples), scale));
    input += 4 * stride;
    output += 16;
  } while (output < end);
}

function lowHalves(pairs: v128): v128 {
  return i32x4.shr_s(i32x4.shl(pairs, 16), 16);
}

/** Whole numbers of `depth` bits, at most 16, to 16 bits. */
export function toShorts(output: usize, input: usize, count: i32, depth: i32): void {
  for (let at: usize = 0; at < <usize>(count << 1); at += 16) {
    const shorts = i16x8.narrow_i32x4_s(v128.load(input + (at << 1)), v128.load(input + (at << 1), 16));
    v128.store(output + at, i16x8.shl(shorts, 16 - depth));
  }
}

/** Whole numbers of `depth` bits to a full scale of 1. */
export function toFloats(output: usize, input: usize, count: i32, depth: i32): void {
  const scale = f32x4.splat(1 / <f32>(1 << (depth - 1)));
  for (let at: usize = 0; at < <usize>(count << 2); at += 16)
    v128.store(output + at, f32x4.mul(f32x4.convert_i32x4_s(v128.load(input + at)), scale));
}
