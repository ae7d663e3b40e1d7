/** Summaries of a contour's shape. */
import { maximum, minimum } from "../../common/statistics.js";

export function range(values: Float32Array): number {
  return maximum(values) - minimum(values);
}

/**
 * A coefficient of the contour's expansion in Legendre polynomials, with time scaled to [-1, 1]: the mean for degree 0,
 * half the rise for degree 1, then curvature and finer detail.
 */
export function legendreCoefficient(values: Float32Array, degree: number): number {
  // Integrating the polynomial over each frame keeps a level contour out of the higher degrees, however few the frames.
  const integral = (x: number) => (degree === 0 ? x : legendre(degree + 1, x) - legendre(degree - 1, x));
  let total = 0;
  let before = integral(-1);
  for (let i = 0; i < values.length; i++) {
    const after = integral((2 * (i + 1)) / values.length - 1);
    total += values[i] * (after - before);
    before = after;
  }
  return total / 2;
}

/** Bonnet's recursion. */
function legendre(degree: number, x: number): number {
  let previous = 0;
  let current = 1;
  for (let n = 0; n < degree; n++) {
    const next = ((2 * n + 1) * x * current - n * previous) / (n + 1);
    previous = current;
    current = next;
  }
  return current;
}
