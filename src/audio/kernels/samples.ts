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
