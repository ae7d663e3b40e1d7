/** The inner loops that the learners share. */
import { rounded } from "../../common/rounding.js";
import { sum } from "../../common/statistics.js";

/** The product of `vector` with as many entries of `table`, from `offset` on. */
export function dot(vector: Float64Array, table: Float64Array, offset = 0): number {
  // Two sums let the processor overlap the additions.
  const last = vector.length - 1;
  let even = last % 2 === 0 ? vector[last] * table[offset + last] : 0;
  let odd = 0;
  for (let i = 0; i < last; i += 2) {
    even += vector[i] * table[offset + i];
    odd += vector[i + 1] * table[offset + i + 1];
  }
  return even + odd;
}

/** Adds `factor` times `vector` to `table`, from `offset` on. */
export function addScaled(table: Float64Array, factor: number, vector: Float64Array, offset = 0): void {
  for (let i = 0; i < vector.length; i++) table[offset + i] += factor * vector[i];
}

export function squaredDistance(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) {
    const difference = a[i] - b[i];
    total += difference * difference;
  }
  return total;
}

/** Scaled to sum to 1. All zeros stay so. */
export function proportions(weights: readonly number[]): number[] {
  const total = sum(weights) || 1;
  return weights.map((weight) => weight / total);
}

export function allRounded(values: ArrayLike<number>, decimals: number): number[] {
  return Array.from(values, (value) => rounded(value, decimals));
}
