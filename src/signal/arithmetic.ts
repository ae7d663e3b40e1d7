/**
 * Arithmetic on whole curves, value by value. Each function gives a new curve and leaves its arguments alone. Many in a
 * row belong inside `withCurves`. Written this way, a formula over frames runs as SIMD from its first call, where a loop
 * in TypeScript would first have to be interpreted and then compiled.
 */
import * as operations from "./kernels/operations.js";
import { addressOf, isCalculating, kernels, newCurve, withCurves } from "./workspace.js";

export type Curve = Float32Array;
type Operand = Curve | number;

function combine(operation: number, a: Curve, b: Operand): Curve {
  if (!isCalculating()) return withCurves(() => combine(operation, a, b).slice());
  const { length } = a;
  const result = newCurve(length);
  if (typeof b === "number") kernels.combine(operation, result.byteOffset, addressOf(a), 0, b, length);
  else kernels.combine(operation, result.byteOffset, addressOf(a), addressOf(b), 0, length);
  return result;
}

function transform(operation: number, curve: Curve): Curve {
  if (!isCalculating()) return withCurves(() => transform(operation, curve).slice());
  const result = newCurve(curve.length);
  kernels.transform(operation, result.byteOffset, addressOf(curve), curve.length);
  return result;
}

export const plus = (a: Curve, b: Operand) => combine(operations.ADD, a, b);
export const minus = (a: Curve, b: Operand) => combine(operations.SUBTRACT, a, b);
/** On masks, this is "and". */
export const times = (a: Curve, b: Operand) => combine(operations.MULTIPLY, a, b);
export const over = (a: Curve, b: Operand) => combine(operations.DIVIDE, a, b);
/** The larger of the two. On masks, this is "or". */
export const atLeast = (a: Curve, b: Operand) => combine(operations.LARGER, a, b);
export const atMost = (a: Curve, b: Operand) => combine(operations.SMALLER, a, b);
/** A mask: 1 where `a` is the larger, and 0 elsewhere. */
export const above = (a: Curve, b: Operand) => combine(operations.ABOVE, a, b);

export const absolute = (curve: Curve) => transform(operations.ABSOLUTE, curve);
export const squareRoot = (curve: Curve) => transform(operations.SQUARE_ROOT, curve);
/** Zero gives -127. */
export const log2 = (curve: Curve) => transform(operations.LOG2, curve);
/** For values from -125 to 127. */
export const exp2 = (curve: Curve) => transform(operations.EXP2, curve);

export const squared = (curve: Curve) => times(curve, curve);
export const negated = (curve: Curve) => times(curve, -1);
/** On masks, this is "not". */
export const oneMinus = (curve: Curve) => plus(negated(curve), 1);
export const fourthRoot = (curve: Curve) => squareRoot(squareRoot(curve));
export const logarithm = (curve: Curve) => times(log2(curve), Math.LN2);
/** Of a power. */
export const decibels = (curve: Curve) => times(log2(curve), 10 * Math.log10(2));
