/** WebAssembly has no vector logarithm or power, so these split off the exponent and use a series for the rest. */
import { nearestIntegers } from "./lanes";

/** The bits of the square root of one half. */
const ROOT_HALF = 0x3f3504f3;

/** Good to 1e-6. Zero gives -127, not minus infinity. */
export function log2(value: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(value, i32x4.splat(ROOT_HALF)), 23);
  const mantissa = i32x4.sub(value, i32x4.shl(exponent, 23));
  // ln m = 2 atanh t, with t = (m - 1) / (m + 1)
  const t = f32x4.div(f32x4.sub(mantissa, f32x4.splat(1)), f32x4.add(mantissa, f32x4.splat(1)));
  const t2 = f32x4.mul(t, t);
  const series = multiplyAdd(multiplyAdd(multiplyAdd(f32x4.splat(1.0 / 7), t2, 1.0 / 5), t2, 1.0 / 3), t2, 1);
  const fraction = f32x4.mul(f32x4.mul(series, t), f32x4.splat(2 * <f32>Math.LOG2E));
  return f32x4.add(f32x4.convert_i32x4_s(exponent), fraction);
}

/** Good to 4 parts in a million, for values from -125 to 127. */
export function exp2(value: v128): v128 {
  const whole = nearestIntegers(value);
  const x = f32x4.mul(f32x4.sub(value, f32x4.convert_i32x4_s(whole)), f32x4.splat(<f32>Math.LN2));
  const upper = multiplyAdd(multiplyAdd(f32x4.splat(1.0 / 120), x, 1.0 / 24), x, 1.0 / 6);
  const series = multiplyAdd(multiplyAdd(multiplyAdd(upper, x, 0.5), x, 1), x, 1);
  return i32x4.add(series, i32x4.shl(whole, 23));
}

function multiplyAdd(a: v128, b: v128, constant: f32): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.splat(constant));
}
