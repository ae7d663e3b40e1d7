/** Scalar codebooks by the Linde-Buzo-Gray algorithm. */
import { argMax } from "../../common/statistics.js";
import { addressOf, copyOf, kernels, newCurve, withCurves } from "../../signal/workspace.js";

const MAX_ITERATIONS = 200;

interface Cell {
  readonly centre: number;
  readonly distortion: number;
}

/**
 * The `size` levels, in ascending order, that best stand for weighted points in ascending order. It splits one cell at
 * a time, the one with most distortion, so that the size need not be a power of two.
 */
export function trainCodebook(points: ArrayLike<number>, weights: ArrayLike<number>, size: number): number[] {
  let codebook = [0.5];
  for (;;) {
    const cells = settle(codebook, points, weights);
    codebook = cells.map((cell) => cell.centre);
    if (codebook.length === size) return codebook;
    const widest = argMax(cells.map((cell) => cell.distortion));
    codebook.splice(widest, 1, codebook[widest] - 1e-6, codebook[widest] + 1e-6);
    codebook.sort((a, b) => a - b);
  }
}

/** Lloyd's iteration: moves each level to the mean of the points nearest to it, until none moves. */
function settle(codebook: readonly number[], points: ArrayLike<number>, weights: ArrayLike<number>): Cell[] {
  let centres = codebook;
  for (let iteration = 1; ; iteration++) {
    const cells = cellsOf(centres, points, weights);
    if (iteration === MAX_ITERATIONS || cells.every((cell, i) => cell.centre === centres[i])) return cells;
    centres = cells.map((cell) => cell.centre);
  }
}

function cellsOf(centres: readonly number[], points: ArrayLike<number>, weights: ArrayLike<number>): Cell[] {
  let i = 0;
  return centres.map((centre, level) => {
    const edge = level + 1 < centres.length ? (centre + centres[level + 1]) / 2 : Infinity;
    let weight = 0;
    let total = 0;
    let squares = 0;
    for (; i < points.length && points[i] <= edge; i++) {
      weight += weights[i];
      total += weights[i] * points[i];
      squares += weights[i] * points[i] ** 2;
    }
    return weight === 0
      ? { centre, distortion: 0 }
      : { centre: total / weight, distortion: squares - total ** 2 / weight };
  });
}

/**
 * The nearest level of each value or, for an `order` above 1, the n-gram of levels that ends there: a number whose
 * digits in base Q are the levels, the latest last. The first level stands in for those before the start.
 */
export function quantise(values: Float32Array, codebook: readonly number[], order = 1): Int32Array {
  return withCurves(() => {
    const edges = copyOf(codebook.slice(1).map((level, i) => (level + codebook[i]) / 2));
    const { buffer, byteOffset, length } = newCurve(values.length);
    kernels.levelGrams(byteOffset, addressOf(values), length, edges.byteOffset, codebook.length, order);
    return new Int32Array(buffer, byteOffset, length).slice();
  });
}
