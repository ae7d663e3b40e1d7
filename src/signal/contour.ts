/** Operations along a curve. Like those of `arithmetic.ts`, each gives a new curve. */
import { above, type Curve, minus, negated, over } from "./arithmetic.js";
import { highestOf, lowestOf } from "./summaries.js";
import { addressOf, copyOf, isCalculating, kernels, newCurve, withCurves } from "./workspace.js";

/** Makes a function that needs `withCurves` usable anywhere. */
function anywhere<Rest extends unknown[]>(operate: (curve: Curve, ...rest: Rest) => Curve) {
  return (curve: Curve, ...rest: Rest): Curve =>
    isCalculating() ? operate(curve, ...rest) : withCurves(() => operate(curve, ...rest).slice());
}

/** Each run of zeros filled linearly, and held level at the ends. A track of zeros stays as it is. */
export const fillUnvoiced = anywhere((f0) => {
  const result = copyOf(f0);
  kernels.fillZeros(result.byteOffset, result.length);
  return result;
});

/** Eq. 2: scaled to run from 0 to 1. A constant track becomes 0. */
export const minMaxNormalised = anywhere((curve) => {
  const raised = minus(curve, lowestOf(curve));
  return over(raised, highestOf(raised) || 1);
});

/** Smoothed without delay by a bell of standard deviation `width` frames, and held level beyond the ends. */
export const smoothed = anywhere((curve, width: number) => {
  const result = copyOf(curve);
  // Four one-pole filters share the variance, so the cost does not depend on the width.
  kernels.smooth(result.byteOffset, result.length, (2 * (Math.sqrt(1 + width * width) - 1)) / (width * width));
  return result;
});

/** Eq. 5 without its sign: the sum over `length` frames around each frame, with zeros beyond the ends. */
export const movingSum = anywhere((curve, length: number) => {
  const result = newCurve(curve.length);
  kernels.movingSum(result.byteOffset, addressOf(curve), curve.length, length);
  return result;
});

/** The table's value at each index. */
export function lookedUp(table: Curve, indices: Int32Array): Curve {
  return withCurves(() => {
    const values = copyOf(new Float32Array(indices.buffer, indices.byteOffset, indices.length));
    kernels.lookUp(values.byteOffset, values.length, addressOf(table));
    return values.slice();
  });
}

/** Semitones above 1 Hz, and 0 for an unvoiced frame. */
export function semitones(hertz: number): number {
  return hertz > 0 ? 12 * Math.log2(hertz) : 0;
}

/** The peaks that rise at least `depth` above the valley before them, and are not outdone before the next such valley. */
export function findPeaks(curve: ArrayLike<number>, depth: number, valleyBefore = curve[0]): number[] {
  const peaks: number[] = [];
  let valley = valleyBefore;
  let peak = -1;
  for (let i = 0; i < curve.length; i++) {
    if (peak < 0) {
      if (curve[i] < valley) valley = curve[i];
      else if (curve[i] > valley + depth) peak = i;
    } else if (curve[i] > curve[peak]) {
      peak = i;
    } else if (curve[i] < curve[peak] - depth) {
      peaks.push(peak);
      valley = curve[i];
      peak = -1;
    }
  }
  if (peak >= 0) peaks.push(peak);
  return peaks;
}

// The rest is only for use within `withCurves`.

/** 1 in voiced frames and 0 elsewhere, with soft edges. */
export function voicingOf(f0: Curve): Curve {
  return smoothed(above(f0, 0), 1.5);
}

/** The values `frames` later, or earlier when that is negative, held level beyond the ends. */
export function advanced(curve: Curve, frames: number): Curve {
  const before = Math.max(0, -frames);
  return padded(curve, before, Math.max(0, frames)).subarray(before + frames, before + frames + curve.length);
}

function padded(curve: Curve, before: number, after: number): Curve {
  const result = newCurve(before + curve.length + after);
  result.set(curve, before);
  return result.fill(curve[0], 0, before).fill(curve[curve.length - 1], before + curve.length);
}

/** Each value plus those on one side of it, weighted by `fade` to the power of their distance. */
export function fadingSum(curve: Curve, fade: number, side: "earlier" | "later"): Curve {
  const result = copyOf(curve);
  kernels.fadingSum(result.byteOffset, result.length, fade, side === "earlier" ? 1 : -1);
  return result;
}

/** The largest value anywhere, less `fade` for each frame of its distance. */
export function fadingMaximum(curve: Curve, fade: number): Curve {
  const result = copyOf(curve);
  kernels.fadingMaximum(result.byteOffset, result.length, fade);
  return result;
}

/** The largest value within `reach` frames. */
export function movingMaximum(curve: Curve, reach: number): Curve {
  const result = padded(curve, reach, reach);
  const window = 2 * reach + 1;
  for (let covered = 1; covered < window; covered *= 2) {
    const distance = Math.min(covered, window - covered);
    kernels.widenMaximum(result.byteOffset, result.length - distance, distance);
  }
  return result.subarray(0, curve.length);
}

export function movingMinimum(curve: Curve, reach: number): Curve {
  return negated(movingMaximum(negated(curve), reach));
}

/** A mask with its inner gaps of up to twice `reach` frames closed. */
export function bridged(mask: Curve, reach: number): Curve {
  const margin = 2 * reach;
  const wider = padded(mask, margin, margin)
    .fill(0, 0, margin)
    .fill(0, margin + mask.length);
  return movingMinimum(movingMaximum(wider, reach), reach).subarray(margin, margin + mask.length);
}

/** The largest value of the mask's run that each frame lies in, and 0 outside the runs. */
export function runMaximum(curve: Curve, mask: Curve): Curve {
  const result = copyOf(curve);
  kernels.runMaximum(result.byteOffset, result.length, addressOf(mask));
  return result;
}

/** Frames that one calculation over a whole recording takes at a time. */
const BLOCK = 4096;

/** Fills a long track block by block. `calculate` gives the values of a range, good except within `margin` of its ends. */
export function fillInBlocks(
  track: Float32Array | Uint8Array,
  margin: number,
  calculate: (from: number, to: number) => Curve,
): void {
  for (let first = 0; first < track.length; first += BLOCK) {
    const from = Math.max(0, first - margin);
    const to = Math.min(track.length, first + BLOCK + margin);
    withCurves(() => track.set(calculate(from, to).subarray(first - from, first - from + BLOCK), first));
  }
}
