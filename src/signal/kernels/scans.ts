/** Operations in which each value depends on its neighbours. They take at least one value, and most work in place. */
import { setFlushed, setValue, valueAt } from "./values";

/** Runs two one-pole filters of this `gain` forwards and then backwards, with the curve held level beyond its ends. */
export function smooth(curve: usize, count: i32, gain: f64): void {
  const pole = 1 - gain;
  const last = <f64>valueAt(curve, count - 1);
  let inner = <f64>valueAt(curve, 0);
  let outer = inner;
  for (let i = 0; i < count; i++) {
    inner = pole * inner + gain * <f64>valueAt(curve, i);
    outer = pole * outer + gain * inner;
    setFlushed(curve, i, outer);
  }
  // The state that the backward pass would reach had both passes run on over the held end.
  const once = gain / (1 - pole * pole);
  const innerRest = once * (inner - last);
  const outerRest = outer - last;
  inner = last + pole * once * (outerRest + innerRest);
  outer = last + pole * once * once * (outerRest + (1 + pole * pole) * innerRest);
  for (let i = count - 1; i >= 0; i--) {
    inner = pole * inner + gain * <f64>valueAt(curve, i);
    outer = pole * outer + gain * inner;
    setFlushed(curve, i, outer);
  }
}

/** Adds to each value `fade` times the result for the one before it, going forwards when `step` is 1, backwards for -1. */
export function fadingSum(curve: usize, count: i32, fade: f64, step: i32): void {
  let total: f64 = 0;
  for (let i = step > 0 ? 0 : count - 1; i >= 0 && i < count; i += step) {
    total = fade * total + <f64>valueAt(curve, i);
    setFlushed(curve, i, total);
  }
}

/** The largest value anywhere, less `fade` for each step of its distance. */
export function fadingMaximum(curve: usize, count: i32, fade: f32): void {
  const drop = f32x4.splat(fade);
  let held = v128.load32_splat(curve);
  for (let pass = 0; pass < 2; pass++) {
    for (let i = 0; i < count; i++) {
      const address = curve + ((pass === 0 ? i : count - 1 - i) << 2);
      held = f32x4.pmax(v128.load32_splat(address), f32x4.sub(held, drop));
      v128.store32_lane(address, held, 0);
    }
  }
}

/** The larger of each value and the one `distance` after it. Repeating this builds a moving maximum. */
export function widenMaximum(curve: usize, count: i32, distance: i32): void {
  for (let i = 0; i < count; i += 4) {
    const address = curve + (i << 2);
    v128.store(address, f32x4.pmax(v128.load(address), v128.load(address + (distance << 2))));
  }
}

/** The largest value of the run of non-zero `mask` around each value, and 0 outside the runs. */
export function runMaximum(curve: usize, count: i32, mask: usize): void {
  for (let from = 0; from < count; from++) {
    let largest = valueAt(curve, from);
    let to = from;
    for (; to < count && valueAt(mask, to) !== 0; to++) if (valueAt(curve, to) > largest) largest = valueAt(curve, to);
    for (; from < to; from++) setValue(curve, from, largest);
    if (from < count) setValue(curve, from, 0);
  }
}

/** Fills each run of zeros linearly, and holds the curve level at its ends. */
export function fillZeros(curve: usize, count: i32): void {
  let previous = -1;
  for (let i = 0; i < count; i++) {
    const value = valueAt(curve, i);
    if (value === 0) continue;
    const first = previous < 0 ? value : valueAt(curve, previous);
    for (let gap = previous + 1; gap < i; gap++)
      setValue(curve, gap, first + ((value - first) * <f32>(gap - previous)) / <f32>(i - previous));
    previous = i;
  }
  if (previous >= 0) for (let i = previous + 1; i < count; i++) setValue(curve, i, valueAt(curve, previous));
}

/** The sum from `length` / 2 values before each value to just under as many after it, written to another curve. */
export function movingSum(output: usize, curve: usize, count: i32, length: i32): void {
  const ahead = length - 1 - (length >> 1);
  let total: f64 = 0;
  for (let i = -ahead; i < count; i++) {
    if (i + ahead < count) total += <f64>valueAt(curve, i + ahead);
    if (i + ahead >= length) total -= <f64>valueAt(curve, i + ahead - length);
    if (i >= 0) setValue(output, i, <f32>total);
  }
}
