/** Puts the best threshold for the training words at one half. */
import { kappaOf } from "../../src/common/confusion.js";
import { argMax, dot, logistic, maximum } from "../../src/common/statistics.js";
import { coefficientsOf, type Regression, rowsOf, withCoefficients } from "../../src/prominence/plus/model.js";
import type { TrainingUtterance } from "../../src/prominence/plus/training-data.js";

const SHIFTS = Array.from({ length: 121 }, (_, i) => (i - 60) / 20);
/** A word near the threshold counts as partly marked, so that no few words decide. */
const SHARPNESS = 3;

/** With the bias at which it agrees best with the labels, by κ. */
export function withBestBias(regression: Regression, utterances: readonly TrainingUtterance[]): Regression {
  const coefficients = coefficientsOf(regression);
  const words = utterances.flatMap(({ measurements, items, weight }) => {
    const odds = rowsOf(measurements, regression.terms).map((row) => dot(row, coefficients));
    return items.map(({ level, units }) => ({ level, weight, odds: maximum(units.map((unit) => odds[unit])) }));
  });
  const kappas = SHIFTS.map((shift) => {
    const confusion = [0, 1].map(() => [0, 0]);
    for (const { level, weight, odds } of words) {
      const marked = logistic(SHARPNESS * (odds + shift));
      confusion[Math.min(level, 1)][0] += weight * (1 - marked);
      confusion[Math.min(level, 1)][1] += weight * marked;
    }
    return kappaOf(confusion);
  });
  return withCoefficients(regression, coefficients.with(0, regression.bias + SHIFTS[argMax(kappas)]));
}
