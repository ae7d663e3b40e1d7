/** Coordinates in which the RBF kernel is a dot product (the Nyström method, by an incomplete Cholesky factor). */

import { dot } from "../../common/statistics.js";
import type { Row } from "./learner.js";
import { addScaled, squaredDistance } from "./vectors.js";

/** A candidate that the basis already spans this closely adds only rounding error. */
const MIN_RESIDUAL = 1e-4;

export function rbf(a: Row, b: Row, gamma: number): number {
  return Math.exp(-gamma * squaredDistance(a, b));
}

export class KernelBasis {
  readonly landmarks: Row[] = [];
  readonly #gamma: number;
  /** The Cholesky factor of the landmarks' kernel matrix: each row left of the diagonal, and the diagonal. */
  readonly #factor: Float64Array[] = [];
  readonly #diagonal: number[] = [];

  /** Takes candidates in order, up to `rank`. When all of them fit, the kernel between them is exact. */
  constructor(candidates: readonly Row[], gamma: number, rank: number) {
    this.#gamma = gamma;
    for (const candidate of candidates) {
      if (this.landmarks.length === rank) break;
      const known = this.coordinates(candidate);
      const residual = 1 - dot(known, known);
      if (residual < MIN_RESIDUAL) continue;
      this.landmarks.push(candidate);
      this.#factor.push(known);
      this.#diagonal.push(Math.sqrt(residual));
    }
  }

  coordinates(row: Row): Float64Array {
    const result = new Float64Array(this.landmarks.length);
    for (let i = 0; i < result.length; i++) {
      result[i] = (rbf(row, this.landmarks[i], this.#gamma) - dot(this.#factor[i], result)) / this.#diagonal[i];
    }
    return result;
  }

  /** Turns weights on the coordinates into weights on the kernel values, which need no factor to apply. */
  landmarkWeights(weights: Float64Array): Float64Array {
    const result = weights.slice();
    for (let i = result.length - 1; i >= 0; i--) {
      result[i] /= this.#diagonal[i];
      addScaled(result, -result[i], this.#factor[i]);
    }
    return result;
  }
}
