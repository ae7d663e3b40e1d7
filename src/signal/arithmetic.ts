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
  if (!isCalculating()) return outside(combine, operation, a, b);
  const { length } = a;
  const result = newCurve(length);
  const isConstant = typeof b === "number";
  kernels.combine(
    operation,
    result.byteOffset,
    addressOf(a),
    isConstant ? 0 : addressOf(b),
    isConstant ? b : 0,
    length,
  );
  return result;
}

function transform(operation: number, curve: Curve): Curve {
  if (!isCalculating()) return outside(transform, operation, curve);
  const result = newCurve(curve.length);
  kernels.transform(operation, result.byteOffset, addressOf(curve), curve.length);
  return result;
}

/** Calls a function that needs `withCurves` from outside it. */
function outside<Args extends unknown[]>(operate: (...args: Args) => Curve, ...args: Args): Curve {
  return withCurves(() => operate(...args).slice());
}

// Bound, since the engine would take longer to optimise a wrapper for each than to run it.
const binary = (operation: number) => combine.bind(undefined, operation);
const unary = (operation: number) => transform.bind(undefined, operation);

export const plus = binary(operations.ADD);
export const minus = binary(operations.SUBTRACT);
/** On masks, this is "and". */
export const times = binary(operations.MULTIPLY);
export const over = binary(operations.DIVIDE);
/** The larger of the two. On masks, this is "or". */
export const atLeast = binary(operations.LARGER);
export const atMost = binary(operations.SMALLER);
/** A mask: 1 where `a` is the larger, and 0 elsewhere. */
export const above = binary(operations.ABOVE);

export const absolute = unary(operations.ABSOLUTE);
export const squareRoot = unary(operations.SQUARE_ROOT);
/** Zero gives -127. */
export const log2 = unary(operations.LOG2);
/** For values from -125 to 127. */
export const exp2 = unary(operations.EXP2);
export const squared = unary(operations.SQUARE);
export const negated = unary(operations.NEGATE);
/** On masks, this is "not". */
export const oneMinus = unary(operations.ONE_MINUS);

export const fourthRoot = (curve: Curve) => squareRoot(squareRoot(curve));
export const logarithm = (curve: Curve) => times(log2(curve), Math.LN2);
/** Of a power. */
export const decibels = (curve: Curve) => times(log2(curve), 10 * Math.log10(2));
