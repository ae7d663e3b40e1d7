/** Loops over consecutive samples. Those that take four or eight at a time may write a little past `count`. */
import { setValue, valueAt } from "./values";

/** 16-bit integers to floats with a full scale of 1. */
export function widen(output: usize, input: usize, count: i32): void {
  const scale = f32x4.splat(1.0 / 32768);
  for (let i = 0; i < count; i += 8) {
    const integers = v128.load(input + (i << 1));
    v128.store(output + (i << 2), f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(integers)), scale));
    v128.store(output + (i << 2), f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(integers)), scale), 16);
  }
}

/**
 * A polyphase filter that makes `up` outputs from every `down` inputs, for `cycles` such cycles. `rows` holds
 * `taps` coefficients, a multiple of 8, for each of `rowCount` even steps from one input to the next. Four cycles run
 * together, so that each coefficient is loaded once for four outputs.
 */
export function resample(
  output: usize,
  input: usize,
  cycles: i32,
  up: i32,
  down: i32,
  rows: usize,
  taps: i32,
  rowCount: i32,
): void {
  const inputStride: usize = down << 2;
  const outputStride: usize = up << 2;
  const rowBytes: usize = taps << 2;
  const wholeStep = down / up;
  const partStep = down % up;
  for (let cycle = 0; cycle < cycles; cycle += 4) {
    // The output lies `part` / `up` of an input after input `offset` of the cycle.
    for (let phase = 0, offset = 0, part = 0; phase < up; phase++) {
      const row = rows + <usize>(rowCount === up ? part : (part * rowCount) / up) * rowBytes;
      const inputA = input + ((cycle * down + offset) << 2);
      const inputB = inputA + inputStride;
      const inputC = inputB + inputStride;
      const inputD = inputC + inputStride;
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let tap: usize = 0; tap < rowBytes; tap += 32) {
        const first = v128.load(row + tap);
        const second = v128.load(row + tap, 16);
        a = f32x4.add(a, eightProducts(inputA + tap, first, second));
        b = f32x4.add(b, eightProducts(inputB + tap, first, second));
        c = f32x4.add(c, eightProducts(inputC + tap, first, second));
        d = f32x4.add(d, eightProducts(inputD + tap, first, second));
      }
      const sums = addNeighbours(addNeighbours(a, b), addNeighbours(c, d));
      const target = output + ((cycle * up + phase) << 2);
      v128.store32_lane(target, sums, 0);
      v128.store32_lane(target + outputStride, sums, 1);
      v128.store32_lane(target + 2 * outputStride, sums, 2);
      v128.store32_lane(target + 3 * outputStride, sums, 3);
      const carry = <i32>(part + partStep >= up);
      offset += wholeStep + carry;
      part += partStep - carry * up;
    }
  }
}

/** A Hamming-windowed sinc with a gain of 1. Its centre and reach are in taps, and `cutoff` is in cycles a tap. */
export function windowedSinc(weights: usize, taps: i32, centre: f64, reach: f64, cutoff: f64): void {
  let gain: f64 = 0;
  for (let tap = 0; tap < taps; tap++) {
    const distance = <f64>tap - centre;
    const angle = 2 * Math.PI * cutoff * distance;
    const hamming = abs(distance) < reach ? 0.54 + 0.46 * Math.cos((Math.PI * distance) / reach) : 0;
    setValue(weights, tap, angle === 0 ? 1 : <f32>((hamming * Math.sin(angle)) / angle));
    gain += valueAt(weights, tap);
  }
  for (let tap = 0; tap < taps; tap++) setValue(weights, tap, <f32>(<f64>valueAt(weights, tap) / gain));
}

function eightProducts(samples: usize, first: v128, second: v128): v128 {
  return f32x4.add(f32x4.mul(v128.load(samples), first), f32x4.mul(v128.load(samples, 16), second));
}

/** [a0 + a1, a2 + a3, b0 + b1, b2 + b3] */
function addNeighbours(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}

/** In memory, since a constant would be built anew in every turn of a loop. */
const TINY = memory.data<f32>([1e-25, 1e-15]);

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
  const bias = v128.load32_splat(TINY);
  const least = v128.load32_splat(TINY, 4);
  const gains = f32x4.splat(gain);
  let inputs = v128.load(state);
  let outputs = v128.load(state, 16);
  for (let at = samples; at < samples + (count << 2); at += 16) {
    const x = v128.load(at);
    const x1 = v128.shuffle<f32>(inputs, x, 3, 4, 5, 6);
    const x2 = v128.shuffle<f32>(inputs, x, 2, 3, 4, 5);
    const drive = f32x4.add(f32x4.mul(f32x4.sub(f32x4.sub(x, x1), f32x4.sub(x1, x2)), gains), bias);
    const driven = f32x4.add(lowerLanes(drive, first, second), upperLanes(drive, third, fourth));
    outputs = f32x4.add(driven, upperLanes(outputs, fromLastButOne, fromLast));
    inputs = x;
    v128.store(at, v128.and(outputs, f32x4.gt(f32x4.abs(outputs), least)));
  }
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
      squares = f32x4.add(squares, eightProducts(at, v128.load(at), v128.load(at, 16)));
      total = f32x4.add(total, f32x4.add(v128.load(at), v128.load(at, 16)));
    }
    const pairs = addNeighbours(squares, total);
    const sums = addNeighbours(pairs, pairs);
    const sum = f32x4.extract_lane(sums, 1);
    store<f32>(output + (block << 2), max<f32>(0, f32x4.extract_lane(sums, 0) - (sum * sum) / <f32>length));
  }
}
