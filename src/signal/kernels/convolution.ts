/**
 * A layer of a network, in 16-bit integers. It writes `outputs` values (a multiple of 8) for each of `count` steps, and
 * may run on for a few steps. `weights` holds, for each 8 outputs, tap and pair of inputs, the 8
 * pairs of weights. A sum is scaled, biased and kept from falling under `floor`; unless that address is 0, the same place
 * in `residual` is then added.
 */
import { nearestIntegers } from "./lanes";

/** Up to four sets of sums, each for 8 outputs at each of 4 steps. */
export const SUMS = memory.data(4 * 128, 16);

/** A step weighs `taps` rows of `inputs` values, `tapStride` bytes apart, and the next step begins `stride` bytes on. */
export function convolve(
  output: usize,
  outputs: i32,
  count: i32,
  input: usize,
  inputs: i32,
  stride: i32,
  taps: i32,
  tapStride: i32,
  weights: usize,
  scales: usize,
  biases: usize,
  floor: f32,
  residual: usize,
): void {
  for (let first = 0; first < outputs; first += 8) {
    for (let step = 0; step < count; step += 4) {
      multiply(SUMS, input + step * stride, inputs, stride, taps, tapStride, weights + ((first * taps * inputs) << 1));
      for (let own = 0; own < 4; own++) {
        const at = ((step + own) * outputs + first) << 1;
        const low = v128.load(own << 5, SUMS);
        const high = v128.load(own << 5, SUMS + 16);
        storeSums(output, residual, at, low, high, scales + (first << 2), biases + (first << 2), floor);
      }
    }
  }
}

/** One set of sums. */
export function multiply(
  sums: usize,
  input: usize,
  inputs: i32,
  stride: i32,
  taps: i32,
  tapStride: i32,
  weight: usize,
): void {
  let a0 = i32x4.splat(0);
  let a1 = a0;
  let b0 = a0;
  let b1 = a0;
  let c0 = a0;
  let c1 = a0;
  let d0 = a0;
  let d1 = a0;
  do {
    let early = input;
    let late = early + 2 * stride;
    const end = early + (inputs << 1);
    do {
      const low = v128.load(weight);
      const high = v128.load(weight, 16);
      let pair = v128.load32_splat(early);
      a0 = i32x4.add(a0, i32x4.dot_i16x8_s(pair, low));
      a1 = i32x4.add(a1, i32x4.dot_i16x8_s(pair, high));
      pair = v128.load32_splat(early + stride);
      b0 = i32x4.add(b0, i32x4.dot_i16x8_s(pair, low));
      b1 = i32x4.add(b1, i32x4.dot_i16x8_s(pair, high));
      pair = v128.load32_splat(late);
      c0 = i32x4.add(c0, i32x4.dot_i16x8_s(pair, low));
      c1 = i32x4.add(c1, i32x4.dot_i16x8_s(pair, high));
      pair = v128.load32_splat(late + stride);
      d0 = i32x4.add(d0, i32x4.dot_i16x8_s(pair, low));
      d1 = i32x4.add(d1, i32x4.dot_i16x8_s(pair, high));
      early += 4;
      late += 4;
      weight += 32;
    } while (early < end);
    input += tapStride;
  } while (--taps > 0);
  v128.store(sums, a0);
  v128.store(sums, a1, 16);
  v128.store(sums, b0, 32);
  v128.store(sums, b1, 48);
  v128.store(sums, c0, 64);
  v128.store(sums, c1, 80);
  v128.store(sums, d0, 96);
  v128.store(sums, d1, 112);
}

/** Puts one output's weights, of a layer with one tap, where `convolve` reads them. */
export function interleave(weights: usize, output: i32, row: usize, inputs: i32): void {
  let at = weights + (((output & ~7) * inputs) << 1) + ((output & 7) << 2);
  for (const end = row + (inputs << 1); row < end; row += 4, at += 32) store<i32>(at, load<i32>(row));
}

export function storeSums(
  output: usize,
  residual: usize,
  at: usize,
  low: v128,
  high: v128,
  scale: usize,
  bias: usize,
  floor: f32,
): void {
  let values = i16x8.narrow_i32x4_s(scaled(low, scale, bias, floor), scaled(high, scale + 16, bias + 16, floor));
  if (residual) values = i16x8.add_sat_s(values, v128.load(residual + at));
  v128.store(output + at, values);
}

function scaled(sums: v128, scale: usize, bias: usize, floor: f32): v128 {
  const values = f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(sums), v128.load(scale)), v128.load(bias));
  return nearestIntegers(f32x4.pmax(values, f32x4.splat(floor)));
}
