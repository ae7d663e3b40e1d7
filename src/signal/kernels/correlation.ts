/** The normalised cross-correlation (NCCF). */
import { gatherGroup, groupValues, nextGroup, scatterPeaks } from "./groups";
import { laneAt, setLane } from "./lanes";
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
 * compares two runs of `window` (even) samples, placed so that the pair is centred in the frame.
 */
function correlate(length: i32, window: i32, firstLag: i32, lastLag: i32): void {
  inverseNorms(length, window);
  for (let lag = firstLag - 1; lag <= lastLag + 1; lag += 4) {
    const start = (length - window - lag - 2) >> 1;
    const early = lanes + (start << 4);
    const late = early + (lag << 4);
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let offset: usize = 0; offset < <usize>(window << 4); offset += 32) {
      const first = v128.load(early + offset);
      const second = v128.load(early + offset, 16);
      const shifted1 = v128.load(late + offset, 16);
      const shifted2 = v128.load(late + offset, 32);
      const shifted3 = v128.load(late + offset, 48);
      a = f32x4.add(a, twoProducts(first, v128.load(late + offset), second, shifted1));
      b = f32x4.add(b, twoProducts(first, shifted1, second, shifted2));
      c = f32x4.add(c, twoProducts(first, shifted2, second, shifted3));
      d = f32x4.add(d, twoProducts(first, shifted3, second, v128.load(late + offset, 64)));
    }
    const scale = laneAt(scales, start);
    setLane(output, 2 * lag, f32x4.mul(f32x4.mul(a, scale), laneAt(scales, start + lag)));
    setLane(output, 2 * lag + 2, f32x4.mul(f32x4.mul(b, scale), laneAt(scales, start + lag + 1)));
    setLane(output, 2 * lag + 4, f32x4.mul(f32x4.mul(c, scale), laneAt(scales, start + lag + 2)));
    setLane(output, 2 * lag + 6, f32x4.mul(f32x4.mul(d, scale), laneAt(scales, start + lag + 3)));
  }

  // A high voice's peak is narrow and may fall between two lags. The weights approximate a sinc.
  for (let i = 2 * firstLag + 1; i < 2 * lastLag; i += 2) {
    const near = f32x4.add(laneAt(output, i - 1), laneAt(output, i + 1));
    const far = f32x4.add(laneAt(output, i - 3), laneAt(output, i + 3));
    setLane(output, i, twoProducts(near, f32x4.splat(0.58), far, f32x4.splat(-0.08)));
  }
}

/** 1 over the Euclidean norm of the `window` samples from each position on. */
function inverseNorms(length: i32, window: i32): void {
  let running = f32x4.splat(0);
  for (let i = 0; i < length; i++) {
    setLane(scales, i, running);
    running = f32x4.add(running, f32x4.mul(laneAt(lanes, i), laneAt(lanes, i)));
  }
  setLane(scales, length, running);
  // Keeps rounding in the running sum from passing for periodicity.
  const floor = f32x4.add(f32x4.mul(running, f32x4.splat(1e-4)), f32x4.splat(1e-30));
  for (let i = 0; i + window <= length; i++) {
    const energy = f32x4.add(f32x4.sub(laneAt(scales, i + window), laneAt(scales, i)), floor);
    setLane(scales, i, f32x4.div(f32x4.splat(1), f32x4.sqrt(energy)));
  }
}

function twoProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.mul(c, d));
}
