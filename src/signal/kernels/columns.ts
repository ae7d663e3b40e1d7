/** Between curves and the columns of a network's steps, which lie `stride` bytes apart. */
import { levelsAt, storeHeights } from "./spectrogram";
import { setValue, valueAt } from "./values";

/** Writes `scale` times each value's height over `centre`. */
export function writeColumn(column: usize, stride: i32, curve: usize, count: i32, scale: f64, centre: f64): void {
  for (let i = 0; i < count; i++) store<i16>(column + i * stride, <i32>(scale * (valueAt(curve, i) - centre)));
}

export function readColumn(curve: usize, column: usize, stride: i32, count: i32, scale: f32): void {
  for (let i = 0; i < count; i++) setValue(curve, i, scale * <f32>load<i16>(column + i * stride));
}

/** Writes 16 columns: `scale` times each band's height over its mean by `weights`, or times `floor` if that is more. */
export function writeBands(
  columns: usize,
  stride: i32,
  bands: usize,
  count: i32,
  weights: usize,
  floor: f32,
  scale: f32,
): void {
  for (let band = 0; band < 16; band += 4) {
    let sum = f32x4.splat(0);
    let total = f32x4.splat(1e-20);
    for (let i = 0; i < count; i++) {
      const weight = v128.load32_splat(weights + (i << 2));
      sum = f32x4.add(sum, f32x4.mul(weight, levelsAt(bands + (i << 4) + band)));
      total = f32x4.add(total, weight);
    }
    const mean = f32x4.div(sum, total);
    for (let i = 0; i < count; i++)
      storeHeights(columns + i * stride + (band << 1), bands + (i << 4) + band, mean, floor, scale);
  }
}
