/** WebAssembly has no vector logarithm or power, so these split off the exponent and use a series for the rest. */
import { laneAt, setLane } from "./lanes";

/** Base-2 logarithms in place, good to 2e-5. Each value first gains `floor` times the sum of all, so that 0 is safe. */
export function logarithms(lanes: usize, count: i32, floor: f32): void {
  let total = f32x4.splat(1e-25);
  for (let i = 0; i < count; i++) total = f32x4.add(total, laneAt(lanes, i));
  const one = f32x4.splat(1);
  for (let i = 0; i < count; i++) {
    const value = f32x4.add(laneAt(lanes, i), f32x4.mul(total, f32x4.splat(floor)));
    const exponent = i32x4.sub(i32x4.shr_u(value, 23), i32x4.splat(127));
    const mantissa = i32x4.sub(value, i32x4.shl(exponent, 23));
    // ln m = 2 atanh t, with t = (m - 1) / (m + 1)
    const t = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
    const t2 = f32x4.mul(t, t);
    const series = multiplyAdd(multiplyAdd(multiplyAdd(f32x4.splat(1.0 / 7), t2, 1.0 / 5), t2, 1.0 / 3), t2, 1);
    const fraction = f32x4.mul(f32x4.mul(series, t), f32x4.splat(2 * <f32>Math.LOG2E));
    setLane(lanes, i, f32x4.add(f32x4.convert_i32x4_s(exponent), fraction));
  }
}

/** The sum of 2 ** (scale * value), good to 1 part in 10,000. */
export function sumOfExponentials(output: usize, lanes: usize, count: i32, scale: f32): void {
  let total = f32x4.splat(0);
  for (let i = 0; i < count; i++) {
    const value = f32x4.mul(laneAt(lanes, i), f32x4.splat(scale));
    const whole = f32x4.nearest(value);
    const x = f32x4.mul(f32x4.sub(value, whole), f32x4.splat(<f32>Math.LN2));
    const cubic = multiplyAdd(multiplyAdd(multiplyAdd(f32x4.splat(1.0 / 24), x, 1.0 / 6), x, 0.5), x, 1);
    total = f32x4.add(total, i32x4.add(multiplyAdd(cubic, x, 1), i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23)));
  }
  v128.store(output, total);
}

function multiplyAdd(a: v128, b: v128, constant: f32): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.splat(constant));
}
