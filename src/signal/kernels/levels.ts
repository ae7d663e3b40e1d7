import { setValue, valueAt } from "./values";

/** Replaces each i32 by the table's value at that index. */
export function lookUp(indices: usize, count: i32, table: usize): void {
  for (let i = 0; i < count; i++) setValue(indices, i, valueAt(table, load<i32>(indices + (i << 2))));
}

/**
 * The n-gram of nearest levels that ends at each value, as an i32 whose digits in base `size` are the levels. `edges`
 * holds the `size` - 1 boundaries between levels. The first level stands in for those before the curve.
 */
export function levelGrams(output: usize, curve: usize, count: i32, edges: usize, size: i32, order: i32): void {
  for (let i = 0; i < count; i += 4) {
    const values = v128.load(curve + (i << 2));
    let levels = i32x4.splat(0);
    for (let edge = 0; edge < size - 1; edge++)
      levels = i32x4.sub(levels, f32x4.gt(values, f32x4.splat(valueAt(edges, edge))));
    v128.store(output + (i << 2), levels);
  }
  // Backwards, so that the earlier places still hold single levels.
  for (let i = count - 1; i >= 0; i--) {
    let gram = 0;
    for (let back = order - 1; back >= 0; back--) gram = gram * size + load<i32>(output + (max(0, i - back) << 2));
    store<i32>(output + (i << 2), gram);
  }
}
