/** The inner loops that the learners share. */
import { rounded } from "../../common/rounding.js";
import { sum } from "../../common/statistics.js";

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
