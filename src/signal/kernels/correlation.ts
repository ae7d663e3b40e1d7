/** The normalised cross-correlation (NCCF). */
import { gatherGroup, groupValues, nextGroup, scatterPeaks } from "./groups";
import { laneAt, nearestIntegers, setLane, twoProducts } from "./lanes";
import { strongestPeaks } from "./peaks";

/** Bounds both the samples of a frame and the half lags. */
const MAX_LENGTH = 256;
const lanes = memory.data(16 * MAX_LENGTH, 16);
const scales = memory.data(16 * MAX_LENGTH, 16);
const output = memory.data(16 * MAX_LENGTH, 16);

/**
 * The `peakCount` best peaks, with positions in half lags, in each frame where `mask` is not 0. `expected` is a curve
 * of such positions. The search reaches a factor of `reach` from them, within `shortest` and `longest`. The signal's
 * address is that of the centre of frame 0.
 */
export function correlationPeaks(
  peaks: usize,
  peakCount: i32,
  mask: usize,
  frames: i32,
  signal: usize,
  hop: i32,
  window: i32,
  expected: usize,
  reach: f32,
  shortest: f32,
  longest: f32,
  penalty: f32,
): void {
  for (let next = nextGroup(mask, 0, frames); next > 0; next = nextGroup(mask, next, frames)) {
    const centres = groupValues(expected);
    const firstLag = (<i32>max(shortest, -largestLane(f32x4.neg(centres)) / reach) >> 1) - 1;
    const lastLag = (<i32>min(longest, largestLane(centres) * reach) >> 1) + 2;
    const length = (window + lastLag + 11) & ~3;
    gatherGroup(lanes, signal, hop, length);
    correlate(length, window, firstLag, lastLag);
    strongestPeaks(peakCount, output, 2 * firstLag, 2 * lastLag, centres, penalty);
    scatterPeaks(peaks, peakCount, frames);
  }
}

function largestLane(values: v128): f32 {
  const pairs = f32x4.pmax(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

/**
 * The correlation at every half lag from `firstLag` (at least 1) to `lastLag`, at index 2 * lag of the output. Each lag
 * compares two runs of `window` (a multiple of 4) samples, placed so that the pair is centred in the frame.
 */
function correlate(length: i32, window: i32, firstLag: i32, lastLag: i32): void {
  pairUp(length, inverseNorms(length, window));
  for (let lag = firstLag - 1; lag <= lastLag + 1; lag += 4) {
    const start = (length - window - lag - 2) >> 1;
    let early = lanes + (start << 4);
    let late = early + (lag << 4);
    const end = early + (window << 4);
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let shifted0 = v128.load(late);
    let shifted1 = v128.load(late, 16);
    do {
      const first = v128.load(early);
      const second = v128.load(early, 32);
      const shifted2 = v128.load(late, 32);
      const shifted3 = v128.load(late, 48);
      a = i32x4.add(a, fourProducts(first, shifted0, second, shifted2));
      b = i32x4.add(b, fourProducts(first, shifted1, second, shifted3));
      shifted0 = v128.load(late, 64);
      shifted1 = v128.load(late, 80);
      c = i32x4.add(c, fourProducts(first, shifted2, second, shifted0));
      d = i32x4.add(d, fourProducts(first, shifted3, second, shifted1));
      early += 64;
      late += 64;
    } while (early < end);
    storeNormalised(start, lag, a);
    storeNormalised(start, lag + 1, b);
    storeNormalised(start, lag + 2, c);
    storeNormalised(start, lag + 3, d);
  }

  // A high voice's peak is narrow and may fall between two lags. The weights approximate a sinc.
  let at = output + ((2 * firstLag - 2) << 4);
  do {
    const near = f32x4.add(v128.load(at, 32), v128.load(at, 64));
    const far = f32x4.add(v128.load(at), v128.load(at, 96));
    v128.store(at, twoProducts(near, f32x4.splat(0.58), far, f32x4.splat(-0.08)), 48);
    at += 32;
  } while (at < output + ((2 * lastLag - 2) << 4));
}

function fourProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(a, b), i32x4.dot_i16x8_s(c, d));
}

function storeNormalised(start: i32, lag: i32, sums: v128): void {
  const scale = f32x4.mul(laneAt(scales, start), laneAt(scales, start + lag));
  setLane(output, 2 * lag, f32x4.mul(f32x4.convert_i32x4_s(sums), scale));
}

/** Turns each sample into itself and the next, as 16-bit integers, so that one instruction makes two products. */
function pairUp(length: i32, gain: v128): void {
  let next = i32x4.splat(0);
  let at: usize = length << 4;
  do {
    at -= 16;
    const sample = nearestIntegers(f32x4.mul(v128.load(at, lanes), gain));
    v128.store(at, v128.or(i32x4.shl(next, 16), v128.and(sample, i32x4.splat(0xffff))), lanes);
    next = sample;
  } while (at > 0);
}

/**
 * Gives the gain that brings a whole frame's Euclidean norm to the largest integer, so that no sum of products overflows.
 * Writes 1 over the norm, at that gain, of the `window` samples from each position on.
 */
function inverseNorms(length: i32, window: i32): v128 {
  let running = f32x4.splat(0);
  let at: usize = 0;
  do {
    v128.store(at, running, scales);
    running = f32x4.add(running, f32x4.mul(v128.load(at, lanes), v128.load(at, lanes)));
    at += 16;
  } while (at < <usize>(length << 4));
  setLane(scales, length, running);
  // Keeps rounding in the running sum from passing for periodicity.
  const floor = f32x4.add(f32x4.mul(running, f32x4.splat(1e-4)), f32x4.splat(1e-30));
  const step = f32x4.div(f32x4.sqrt(f32x4.add(running, floor)), f32x4.splat(<f32>i16.MAX_VALUE));
  at = 0;
  do {
    const energy = f32x4.add(f32x4.sub(v128.load(at + (window << 4), scales), v128.load(at, scales)), floor);
    v128.store(at, f32x4.div(step, f32x4.sqrt(energy)), scales);
    at += 16;
  } while (at <= <usize>((length - window) << 4));
  return f32x4.div(f32x4.splat(1), step);
}
