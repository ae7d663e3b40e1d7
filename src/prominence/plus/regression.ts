/** Logistic regression by Newton's method, with a Gaussian prior on the weights. */
import { dot, logistic, softmax, sum } from "../../common/statistics.js";

const MAX_STEPS = 50;
const TOLERANCE = 1e-6;

/** Units whose labels are fitted together. */
export interface Case {
  /** One row of cue values a unit. */
  readonly rows: readonly Float64Array[];
  /** Each unit's probability of being prominent, as the labels have it. */
  readonly targets: readonly number[];
  readonly weight: number;
}

export interface Prior {
  readonly centre: readonly number[];
  /** The inverse variance of each weight. */
  readonly stiffness: readonly number[];
}

/** The most probable weights. When `exclusive`, the units of a case compete, and its targets add up to 1. */
export function fitWeights(
  cases: readonly Case[],
  prior: Prior,
  exclusive: boolean,
  start: readonly number[],
): number[] {
  let weights = Float64Array.from(start);
  for (let step = 0; step < MAX_STEPS; step++) {
    const gradient = weights.map((weight, i) => prior.stiffness[i] * (weight - prior.centre[i]));
    const products: OuterProduct[] = [];
    const hessian = start.map((_, i) => new Float64Array(i + 1).fill(prior.stiffness[i], i));
    for (const { rows, targets, weight } of cases) {
      const logOdds = rows.map((row) => dot(row, weights));
      const probabilities = exclusive ? softmax(logOdds) : logOdds.map(logistic);
      const expected = exclusive ? new Float64Array(weights.length) : undefined;
      rows.forEach((row, unit) => {
        const p = probabilities[unit];
        for (let i = 0; i < row.length; i++) {
          gradient[i] += weight * (p - targets[unit]) * row[i];
          if (expected) expected[i] += p * row[i];
        }
        products.push({ vector: row, scale: weight * (exclusive ? p : p * (1 - p)) });
      });
      if (expected) products.push({ vector: expected, scale: -weight });
    }
    addOuterProducts(hessian, products);
    const change = solve(hessian, gradient);
    // Far from the optimum a whole step can overshoot.
    const decrement =
      dot(change, gradient) / Math.max(1, sum(cases.map(({ weight, rows }) => weight * (exclusive ? 1 : rows.length))));
    weights = weights.map((weight, i) => weight - change[i] / (1 + Math.sqrt(decrement)));
    if (decrement < TOLERANCE) break;
  }
  return [...weights];
}

interface OuterProduct {
  readonly vector: Float64Array;
  readonly scale: number;
}

/** Only the lower triangle is kept. Four at a time, since a fit spends most of its time reading and writing it. */
function addOuterProducts(matrix: readonly Float64Array[], products: readonly OuterProduct[]): void {
  for (let first = 0; first < products.length; first += 4) {
    const four = [0, 1, 2, 3].map((i) => products[first + i] ?? { ...products[first], scale: 0 });
    const [a, b, c, d] = four.map(({ vector }) => vector);
    for (let i = 0; i < a.length; i++) {
      const row = matrix[i];
      const byA = four[0].scale * a[i];
      const byB = four[1].scale * b[i];
      const byC = four[2].scale * c[i];
      const byD = four[3].scale * d[i];
      for (let j = 0; j <= i; j++) row[j] += byA * a[j] + byB * b[j] + byC * c[j] + byD * d[j];
    }
  }
}

/** Solves a positive definite system by Cholesky's method, overwriting the matrix. */
function solve(matrix: readonly Float64Array[], right: Float64Array): Float64Array {
  const x = right.slice();
  for (let i = 0; i < x.length; i++) {
    for (let j = 0; j <= i; j++) {
      for (let k = 0; k < j; k++) matrix[i][j] -= matrix[i][k] * matrix[j][k];
      matrix[i][j] = i === j ? Math.sqrt(matrix[i][i]) : matrix[i][j] / matrix[j][j];
    }
    for (let k = 0; k < i; k++) x[i] -= matrix[i][k] * x[k];
    x[i] /= matrix[i][i];
  }
  for (let i = x.length - 1; i >= 0; i--) {
    for (let k = i + 1; k < x.length; k++) x[i] -= matrix[k][i] * x[k];
    x[i] /= matrix[i][i];
  }
  return x;
}
