import { valueAt } from "./values";

/**
 * Weighs four power spectra by each row of a filter bank, into vectors that lie `stride` bytes apart. A row of `bank`
 * is, as floats, its first bin, its length (even) and that many weights.
 */
export function applyBank(output: usize, stride: usize, power: usize, bank: usize, rowCount: i32): void {
  let row = bank;
  for (let band = 0; band < rowCount; band++) {
    const bins = power + ((<i32>valueAt(row, 0)) << 4);
    const length = <i32>valueAt(row, 1);
    let total = f32x4.splat(0);
    for (let i = 0; i < length; i += 2) {
      const first = f32x4.mul(v128.load(bins + (i << 4)), v128.load32_splat(row + (i << 2), 8));
      const second = f32x4.mul(v128.load(bins + (i << 4), 16), v128.load32_splat(row + (i << 2), 12));
      total = f32x4.add(total, f32x4.add(first, second));
    }
    v128.store(output + band * stride, total);
    row += (length + 2) << 2;
  }
}
