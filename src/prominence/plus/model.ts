/** A 3PRO+ model: three logistic regressions over the same measures. */
import { clamp, mean } from "../../common/statistics.js";
import type { PublishedModel } from "../published/model.js";
import type { Reading } from "./reading.js";

/**
 * Each measure is weighed in five views: as it is, and then, against the utterance's mean, on the unit itself, the one
 * before, the one after, and the highest of the few before.
 */
export const VIEWS = ["absolute", "relative", "previous", "next", "earlier"] as const;

/** How many units "earlier" looks back. */
const MEMORY = 4;
/** In standard deviations. One wild value must not decide a word. */
const LIMIT = 4;

export interface Term {
  readonly measure: string;
  /** The measure's mean and standard deviation in the training data. */
  readonly centre: number;
  readonly scale: number;
  /** One for each view. */
  readonly weights: readonly number[];
}

export interface Regression {
  readonly bias: number;
  readonly terms: readonly Term[];
}

export interface PlusModel {
  readonly method: "plus";
  /** For the surprisal. */
  readonly counts: PublishedModel;
  readonly words: Regression;
  readonly syllables: Regression;
  /** Here the words of an utterance compete, so the bias has no effect. */
  readonly focusWords: Regression;
  /** The probability from which a prominent unit is strong, when the user's labels told the two levels apart. */
  readonly strongFrom?: number;
  /** Trained with `focus`, and so used with it. */
  readonly focus?: boolean;
}

/** One row a unit: 1 for the bias, then each term's views. Its product with `coefficientsOf` is the unit's log-odds. */
export function rowsOf({ units, measures }: Reading, terms: readonly Term[]): Float64Array[] {
  const width = 1 + terms.length * VIEWS.length;
  const matrix = new Float64Array(units.length * width);
  for (let term = 0; term < terms.length; term++) {
    const { measure, centre, scale } = terms[term];
    const values = measures[measure].map((value) => clamp((value - centre) / scale, -LIMIT, LIMIT));
    const average = mean(values);
    for (let unit = 0; unit < units.length; unit++) {
      const at = unit * width + 1 + term * VIEWS.length;
      let earlier = unit > 0 ? -LIMIT : average;
      for (let other = Math.max(0, unit - MEMORY); other < unit; other++) earlier = Math.max(earlier, values[other]);
      matrix[at] = values[unit];
      matrix[at + 1] = values[unit] - average;
      matrix[at + 2] = unit > 0 ? values[unit - 1] - average : 0;
      matrix[at + 3] = unit + 1 < units.length ? values[unit + 1] - average : 0;
      matrix[at + 4] = earlier - average;
    }
  }
  return units.map((_, unit) => matrix.subarray(unit * width, (unit + 1) * width).fill(1, 0, 1));
}

export function coefficientsOf({ bias, terms }: Regression): number[] {
  return [bias, ...terms.flatMap((term) => term.weights)];
}

export function withCoefficients({ terms }: Regression, coefficients: readonly number[]): Regression {
  const [bias, ...weights] = coefficients.map((value) => Number(value.toFixed(5)));
  return {
    bias,
    terms: terms.map((term, i) => ({ ...term, weights: weights.slice(i * VIEWS.length, (i + 1) * VIEWS.length) })),
  };
}
