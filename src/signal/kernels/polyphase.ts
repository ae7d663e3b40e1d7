/** Filters that change the sampling rate. They work in 16-bit integers, of which a vector holds twice as many as of floats. */
import { addNeighbours, nearestIntegers } from "./lanes";

/** Full scale, in samples and in coefficients. */
const UNIT: f32 = 32768;

/**
 * Makes `up` floats from every `down` inputs, for `cycles` such cycles. `rows` holds `taps` coefficients, a multiple of
 * 16, for each of `rowCount` even steps from one input to the next. The cycles are taken a `tile` at a time, and both are
 * multiples of 4. The inputs are integers or, when `scratch` is room for a tile of those, floats.
 */
export function resample(
  output: usize,
  input: usize,
  scratch: usize,
  cycles: i32,
  tile: i32,
  up: i32,
  down: i32,
  rows: usize,
  taps: i32,
  rowCount: i32,
): void {
  for (let cycle = 0; cycle < cycles; cycle += tile) {
    const count = min(tile, cycles - cycle);
    const scale = scratch ? narrow(scratch, input + ((cycle * down) << 2), count * down + taps) : UNIT;
    const gain = f32x4.splat(1 / (scale * UNIT));
    const source = scratch ? scratch : input + ((cycle * down) << 1);
    const target = output + ((cycle * up) << 2);
    if (up === 1 && down === 2) halve(target, source, count, rows, rows + (taps << 1), gain);
    else applyRows(target, source, count, up, down, rows, taps << 1, rowCount, gain);
  }
}

function applyRows(
  output: usize,
  input: usize,
  cycles: i32,
  up: i32,
  down: i32,
  rows: usize,
  rowBytes: i32,
  rowCount: i32,
  gain: v128,
): void {
  const end = output + (up << 2);
  const wholeStep = down / up;
  const partStep = down % up;
  // The output lies `part` / `up` of an input after the one at `input`.
  let part = 0;
  do {
    const row = rows + (rowCount === up ? part : (part * rowCount) / up) * rowBytes;
    applyRow(output, up << 2, input, down << 1, cycles, row, row + rowBytes, gain);
    const carry = <i32>(part + partStep >= up);
    input += (wholeStep + carry) << 1;
    part += partStep - carry * up;
    output += 4;
  } while (output < end);
}

/** Four outputs at a time, so that each coefficient is loaded once for all. */
function applyRow(
  output: usize,
  outputStride: usize,
  input: usize,
  inputStride: usize,
  count: i32,
  row: usize,
  rowEnd: usize,
  gain: v128,
): void {
  do {
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let tap = row;
    let early = input;
    let late = input + 2 * inputStride;
    do {
      const first = v128.load(tap);
      const second = v128.load(tap, 16);
      a = i32x4.add(a, sixteenProducts(early, first, second));
      b = i32x4.add(b, sixteenProducts(early + inputStride, first, second));
      c = i32x4.add(c, sixteenProducts(late, first, second));
      d = i32x4.add(d, sixteenProducts(late + inputStride, first, second));
      early += 32;
      late += 32;
      tap += 32;
    } while (tap < rowEnd);
    const totals = addNeighbours<i32>(addNeighbours<i32>(a, b), addNeighbours<i32>(c, d));
    const sums = f32x4.mul(f32x4.convert_i32x4_s(totals), gain);
    v128.store32_lane(output, sums, 0);
    v128.store32_lane(output + outputStride, sums, 1);
    v128.store32_lane(output + 2 * outputStride, sums, 2);
    v128.store32_lane(output + 3 * outputStride, sums, 3);
    output += 4 * outputStride;
    input += 4 * inputStride;
    count -= 4;
  } while (count > 0);
}

/** Here one load holds a pair of inputs for each of four outputs, so no sum has to be gathered from its lanes. */
function halve(output: usize, input: usize, count: i32, row: usize, rowEnd: usize, gain: v128): void {
  const end = output + (count << 2);
  do {
    let sums = i32x4.splat(0);
    let tap = row;
    let at = input;
    do {
      sums = i32x4.add(sums, i32x4.add(fourTaps(at, tap), fourTaps(at + 8, tap + 8)));
      at += 16;
      tap += 16;
    } while (tap < rowEnd);
    v128.store(output, f32x4.mul(f32x4.convert_i32x4_s(sums), gain));
    input += 16;
    output += 16;
  } while (output < end);
}

function fourTaps(samples: usize, taps: usize): v128 {
  const first = i32x4.dot_i16x8_s(v128.load(samples), v128.load32_splat(taps));
  return i32x4.add(first, i32x4.dot_i16x8_s(v128.load(samples, 4), v128.load32_splat(taps, 4)));
}

function sixteenProducts(samples: usize, first: v128, second: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(v128.load(samples), first), i32x4.dot_i16x8_s(v128.load(samples, 16), second));
}

/**
 * Writes `count` floats, a multiple of 4, as integers, and gives the scale at which they fill 16 bits. It is a power of
 * two, so that floats which were made from 16 bits give just what those would.
 */
function narrow(output: usize, input: usize, count: i32): f32 {
  const end = input + (count << 2);
  // The bits of floats without a sign have the order of their values.
  let peaks = f32x4.splat(1e-20);
  let at = input;
  do {
    peaks = i32x4.max_s(peaks, f32x4.abs(v128.load(at)));
    at += 16;
  } while (at < end);
  peaks = i32x4.max_s(peaks, v128.shuffle<i32>(peaks, peaks, 2, 3, 0, 1));
  const peak = max(f32x4.extract_lane(peaks, 0), f32x4.extract_lane(peaks, 1));
  const scale = peak === 1 ? UNIT : UNIT / 2 / reinterpret<f32>(reinterpret<i32>(peak) & 0x7f800000);
  const scales = f32x4.splat(scale);
  do {
    const early = nearestIntegers(f32x4.mul(v128.load(input), scales));
    const late = nearestIntegers(f32x4.mul(v128.load(input, 16), scales));
    v128.store(output, i16x8.narrow_i32x4_s(early, late));
    input += 32;
    output += 16;
  } while (input < end);
  return scale;
}

/**
 * A Hamming-windowed sinc whose taps add up to exactly full scale. Its centre and reach are in taps, and `cutoff` is in
 * cycles a tap. `sums` is room for a double for each tap.
 */
export function windowedSinc(weights: usize, taps: i32, centre: f64, reach: f64, cutoff: f64, sums: usize): void {
  // Each sine follows from the two before it, which is far quicker than working it out.
  const turn = 2 * Math.PI * cutoff;
  const windowTurn = Math.PI / reach;
  const growth = 2 * Math.cos(turn);
  const windowGrowth = 2 * Math.cos(windowTurn);
  let sine = Math.sin(-centre * turn);
  let sineBefore = Math.sin((-centre - 1) * turn);
  let cosine = Math.cos(centre * windowTurn);
  let cosineBefore = Math.cos((centre + 1) * windowTurn);
  let gain: f64 = 0;
  for (let tap = 0; tap < taps; tap++) {
    const distance = <f64>tap - centre;
    if (abs(distance) < reach) gain += distance === 0 ? 1 : ((0.54 + 0.46 * cosine) * sine) / (distance * turn);
    store<f64>(sums + (tap << 3), gain);
    const nextSine = growth * sine - sineBefore;
    const nextCosine = windowGrowth * cosine - cosineBefore;
    sineBefore = sine;
    cosineBefore = cosine;
    sine = nextSine;
    cosine = nextCosine;
  }
  for (let tap = 0, before = 0; tap < taps; tap++) {
    const sum = <i32>nearest((UNIT * load<f64>(sums + (tap << 3))) / gain);
    store<i16>(weights + (tap << 1), sum - before);
    before = sum;
  }
}
