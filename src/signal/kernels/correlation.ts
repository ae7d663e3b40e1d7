import { laneAt, setLane } from "./lanes";

/**
 * The normalised cross-correlation of lanes at every half lag from `firstLag` up to `lastLag`, at index 2 * lag of the
 * output. Each lag compares two runs of `window` (even) samples, placed so that the pair is centred in the frame.
 * `firstLag` is at least 1, and `scales` is scratch space for `length` + 1 vectors.
 */
export function normalisedCorrelation(
  output: usize,
  lanes: usize,
  length: i32,
  window: i32,
  firstLag: i32,
  lastLag: i32,
  scales: usize,
): void {
  inverseNorms(scales, lanes, length, window);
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
function inverseNorms(output: usize, lanes: usize, length: i32, window: i32): void {
  let running = f32x4.splat(0);
  for (let i = 0; i < length; i++) {
    setLane(output, i, running);
    running = f32x4.add(running, f32x4.mul(laneAt(lanes, i), laneAt(lanes, i)));
  }
  setLane(output, length, running);
  // Keeps rounding in the running sum from passing for periodicity.
  const floor = f32x4.add(f32x4.mul(running, f32x4.splat(1e-4)), f32x4.splat(1e-30));
  for (let i = 0; i + window <= length; i++) {
    const energy = f32x4.add(f32x4.sub(laneAt(output, i + window), laneAt(output, i)), floor);
    setLane(output, i, f32x4.div(f32x4.splat(1), f32x4.sqrt(energy)));
  }
}

function twoProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.mul(c, d));
}
