/** Between a signal and one period of `points` values, along which each sample moves on by `step` points. */
import { setValue, valueAt } from "./values";

/**
 * Lays `count` blocks of `length` samples over each other. Each block has a start and a weight in those two curves. Adds
 * the weighted samples to `totals`, and their weights to `masses`.
 */
export function fold(
  totals: usize,
  masses: usize,
  points: i32,
  step: f64,
  signal: usize,
  starts: usize,
  weights: usize,
  count: i32,
  length: i32,
): void {
  for (let block = 0; block < count; block++) {
    const start = <i32>valueAt(starts, block);
    const weight = valueAt(weights, block);
    for (let i = start; i < start + length; i++) {
      const point = pointOf(i, step, points);
      setValue(totals, point, valueAt(totals, point) + weight * valueAt(signal, i));
      setValue(masses, point, valueAt(masses, point) + weight);
    }
  }
}

/** Takes a period from a signal, again and again. */
export function subtractPeriods(signal: usize, count: i32, period: usize, points: i32, step: f64): void {
  for (let i = 0; i < count; i++) setValue(signal, i, valueAt(signal, i) - valueAt(period, pointOf(i, step, points)));
}

function pointOf(sample: i32, step: f64, points: i32): i32 {
  return <u32>(<i32>(sample * step)) % points;
}
