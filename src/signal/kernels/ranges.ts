import { CLIMB, HIGHEST, HIGHEST_AT, TOTAL } from "./operations";
import { setValue, valueAt } from "./values";

/** One value for each of `count` ranges of a curve. `starts` and `ends` are curves too, and no range is empty. */
export function summarise(operation: i32, output: usize, curve: usize, starts: usize, ends: usize, count: i32): void {
  for (let range = 0; range < count; range++) {
    const from = <i32>valueAt(starts, range);
    const to = <i32>valueAt(ends, range);
    setValue(output, range, summaryOf(operation, curve, from, to));
  }
}

export function summaryOf(operation: i32, curve: usize, from: i32, to: i32): f32 {
  if (operation === TOTAL) return total(curve, from, to);
  if (operation === CLIMB) return largestClimb(curve, from, to);
  if (operation === HIGHEST_AT) return <f32>indexOf(curve, from, to, extreme(curve, from, to, true));
  return extreme(curve, from, to, operation === HIGHEST);
}

/** By Wirth's selection, which reorders the curve. Of two middle values it gives the higher, and of none 0. */
export function positiveMedian(curve: usize, length: i32): f32 {
  let count = 0;
  for (let i = 0; i < length; i++) if (valueAt(curve, i) > 0) setValue(curve, count++, valueAt(curve, i));
  const middle = count >> 1;
  for (let low = 0, high = count - 1; low < high; ) {
    const pivot = valueAt(curve, middle);
    let i = low;
    let j = high;
    while (i <= j) {
      while (valueAt(curve, i) < pivot) i++;
      while (pivot < valueAt(curve, j)) j--;
      if (i > j) break;
      const held = valueAt(curve, i);
      setValue(curve, i++, valueAt(curve, j));
      setValue(curve, j--, held);
    }
    if (j < middle) low = i;
    if (middle < i) high = j;
  }
  return count > 0 ? valueAt(curve, middle) : 0;
}

function total(curve: usize, from: i32, to: i32): f32 {
  let result: f64 = 0;
  for (let i = from; i < to; i++) result += <f64>valueAt(curve, i);
  return <f32>result;
}

function extreme(curve: usize, from: i32, to: i32, highest: bool): f32 {
  let result = v128.load32_splat(curve + (from << 2));
  for (let i = from + 1; i < to; i++) {
    const value = v128.load32_splat(curve + (i << 2));
    result = highest ? f32x4.pmax(result, value) : f32x4.pmin(result, value);
  }
  return f32x4.extract_lane(result, 0);
}

function indexOf(curve: usize, from: i32, to: i32, value: f32): i32 {
  let index = from;
  while (index < to - 1 && valueAt(curve, index) !== value) index++;
  return index;
}

/** The largest gain from any value to a later one. */
function largestClimb(curve: usize, from: i32, to: i32): f32 {
  let valley = v128.load32_splat(curve + (from << 2));
  let result = f32x4.splat(0);
  for (let i = from + 1; i < to; i++) {
    const value = v128.load32_splat(curve + (i << 2));
    valley = f32x4.pmin(valley, value);
    result = f32x4.pmax(result, f32x4.sub(value, valley));
  }
  return f32x4.extract_lane(result, 0);
}
