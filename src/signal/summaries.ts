/** Summaries of a curve: one for each of several ranges, or one for the whole. Only within `withCurves`. */
import { type Curve, over } from "./arithmetic.js";
import * as operations from "./kernels/operations.js";
import type { FrameRange } from "./tracks.js";
import { addressOf, copyOf, kernels, newCurve } from "./workspace.js";

/** Range i runs from index `from[i]` up to, but excluding, `to[i]`. None is empty. */
export interface Ranges {
  readonly from: Curve;
  readonly to: Curve;
}

export function rangesOf(list: readonly FrameRange[]): Ranges {
  return { from: copyOf(list.map(({ from }) => from)), to: copyOf(list.map(({ to }) => to)) };
}

function summarise(operation: number, curve: Curve, { from, to }: Ranges): Curve {
  const result = newCurve(from.length);
  kernels.summarise(operation, result.byteOffset, addressOf(curve), addressOf(from), addressOf(to), from.length);
  return result;
}

export const totals = (curve: Curve, ranges: Ranges) => summarise(operations.TOTAL, curve, ranges);
export const highests = (curve: Curve, ranges: Ranges) => summarise(operations.HIGHEST, curve, ranges);
export const lowests = (curve: Curve, ranges: Ranges) => summarise(operations.LOWEST, curve, ranges);
/** The index of each range's first highest value. */
export const summits = (curve: Curve, ranges: Ranges) => summarise(operations.HIGHEST_AT, curve, ranges);
/** The largest gain from any value to a later one. */
export const climbs = (curve: Curve, ranges: Ranges) => summarise(operations.CLIMB, curve, ranges);

function summariseWhole(operation: number, curve: Curve): number {
  return kernels.summaryOf(operation, addressOf(curve), 0, curve.length);
}

export const totalOf = (curve: Curve) => summariseWhole(operations.TOTAL, curve);
export const highestOf = (curve: Curve) => summariseWhole(operations.HIGHEST, curve);
export const lowestOf = (curve: Curve) => summariseWhole(operations.LOWEST, curve);
export const summitOf = (curve: Curve) => summariseWhole(operations.HIGHEST_AT, curve);

/** Scaled so that its highest value is 1. */
export const relativeToPeak = (curve: Curve) => over(curve, highestOf(curve) || 1);

/** The median of the positive values, such as the voiced frames of a pitch track. 0 when there is none. */
export function positiveMedian(curve: Curve): number {
  return kernels.positiveMedian(copyOf(curve).byteOffset, curve.length);
}
