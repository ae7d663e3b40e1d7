/** Loops over consecutive samples. Those that take four or eight at a time may write a little past `count`. */
import { addNeighbours, twoProducts } from "./lanes";

/** In memory, since a constant would be built anew in every turn of a loop. */
const CONSTANTS = memory.data<f32>([1e-25, 1e-15, 1.0 / 32768]);

/** 16-bit integers to floats with a full scale of 1. */
export function widen(output: usize, input: usize, count: i32): void {
  const scale = v128.load32_splat(CONSTANTS, 8);
  const end = input + (count << 1);
  do {
    v128.store(output, f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(input)), scale));
    v128.store(output, f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(input, 8)), scale), 16);
    input += 16;
    output += 32;
  } while (input < end);
}

/**
 * A second-order high-pass, gain * (1 - 1/z)^2 / (1 + a1/z + a2/z^2), in place. `count` is a multiple of 4, and `state`
 * holds the last four inputs and the last four outputs.
 */
export function biquad(samples: usize, count: i32, gain: f32, a1: f64, a2: f64, state: usize): void {
  // Four outputs at once, from the first terms of the recursion's impulse response.
  const h1 = -a1;
  const h2 = -a1 * h1 - a2;
  const h3 = -a1 * h2 - a2 * h1;
  const first = f32x4(1, <f32>h1, <f32>h2, <f32>h3);
  const second = f32x4(0, 1, <f32>h1, <f32>h2);
  const third = f32x4(0, 0, 1, <f32>h1);
  const fourth = f32x4(0, 0, 0, 1);
  const fromLast = f32x4(<f32>h1, <f32>h2, <f32>h3, <f32>(-a1 * h3 - a2 * h2));
  const fromLastButOne = f32x4.mul(first, f32x4.splat(<f32>-a2));
  // The tiny bias and the cut to zero keep digital silence out of the denormal numbers, which are very slow.
  const bias = v128.load32_splat(CONSTANTS);
  const least = v128.load32_splat(CONSTANTS, 4);
  const gains = f32x4.splat(gain);
  let inputs = v128.load(state);
  let outputs = v128.load(state, 16);
  let at = samples;
  do {
    const x = v128.load(at);
    const x1 = v128.shuffle<f32>(inputs, x, 3, 4, 5, 6);
    const x2 = v128.shuffle<f32>(inputs, x, 2, 3, 4, 5);
    const drive = f32x4.add(f32x4.mul(f32x4.sub(f32x4.sub(x, x1), f32x4.sub(x1, x2)), gains), bias);
    const driven = f32x4.add(lowerLanes(drive, first, second), upperLanes(drive, third, fourth));
    outputs = f32x4.add(driven, upperLanes(outputs, fromLastButOne, fromLast));
    inputs = x;
    v128.store(at, v128.and(outputs, f32x4.gt(f32x4.abs(outputs), least)));
    at += 16;
  } while (at < samples + (count << 2));
  v128.store(state, inputs);
  v128.store(state, outputs, 16);
}

/** values[0] * a + values[1] * b */
function lowerLanes(values: v128, a: v128, b: v128): v128 {
  return f32x4.add(
    f32x4.mul(v128.shuffle<f32>(values, values, 0, 0, 0, 0), a),
    f32x4.mul(v128.shuffle<f32>(values, values, 1, 1, 1, 1), b),
  );
}

/** values[2] * a + values[3] * b */
function upperLanes(values: v128, a: v128, b: v128): v128 {
  return f32x4.add(
    f32x4.mul(v128.shuffle<f32>(values, values, 2, 2, 2, 2), a),
    f32x4.mul(v128.shuffle<f32>(values, values, 3, 3, 3, 3), b),
  );
}

/** The sum of squared deviations from the mean in each of `count` consecutive blocks. `length` is a multiple of 8. */
export function blockPowers(output: usize, samples: usize, count: i32, length: i32): void {
  for (let block = 0, at = samples; block < count; block++) {
    let squares = f32x4.splat(0);
    let total = squares;
    for (const end = at + (length << 2); at < end; at += 32) {
      const early = v128.load(at);
      const late = v128.load(at, 16);
      squares = f32x4.add(squares, twoProducts(early, early, late, late));
      total = f32x4.add(total, f32x4.add(early, late));
    }
    const pairs = addNeighbours<f32>(squares, total);
    const sums = addNeighbours<f32>(pairs, pairs);
    const sum = f32x4.extract_lane(sums, 1);
    store<f32>(output + (block << 2), max<f32>(0, f32x4.extract_lane(sums, 0) - (sum * sum) / <f32>length));
  }
}
