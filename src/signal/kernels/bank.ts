import { POWER_A, POWER_B } from "./fft";
import { twoProducts } from "./lanes";
import { valueAt } from "./values";

/**
 * Weighs both sets of power spectra by each row of a filter bank, into pairs of vectors that lie `stride` bytes apart. A
 * row of `bank` is, as floats, its first bin, its length (even) and that many weights.
 */
export function applyBank(output: usize, stride: usize, bank: usize, rowCount: i32): void {
  for (let band = 0; band < rowCount; band++) {
    let bin: usize = (<i32>valueAt(bank, 0)) << 4;
    const end = bin + ((<i32>valueAt(bank, 1)) << 4);
    let a = f32x4.splat(0);
    let b = a;
    for (bank += 8; bin < end; bin += 32, bank += 8) {
      const first = v128.load32_splat(bank);
      const second = v128.load32_splat(bank, 4);
      a = f32x4.add(a, twoProducts(v128.load(bin, POWER_A), first, v128.load(bin, POWER_A + 16), second));
      b = f32x4.add(b, twoProducts(v128.load(bin, POWER_B), first, v128.load(bin, POWER_B + 16), second));
    }
    v128.store(output + band * stride, a);
    v128.store(output + band * stride, b, 16);
  }
}
