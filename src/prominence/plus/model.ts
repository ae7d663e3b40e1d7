/** A 3PRO+ model: three logistic regressions over the same measures. */
import type { StoredLayer } from "../../signal/network.js";
import type { PublishedModel } from "../published/model.js";
import { type Measurements, valuesOf } from "./measurements.js";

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

/** What the measures depend on. The models of 0.1.0 have counts alone. */
export interface FrontEnd {
  /** For the surprisal. */
  readonly counts: PublishedModel;
  readonly network?: readonly StoredLayer[];
  /** Whether steps in gain are evened out, and each voice in an utterance is measured against itself. */
  readonly evensOut?: boolean;
}

export interface PlusModel extends FrontEnd {
  readonly method: "plus";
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
export function rowsOf(measurements: Measurements, terms: readonly Term[]): Float64Array[] {
  const width = 1 + terms.length * VIEWS.length;
  const matrix = new Float64Array(measurements.units.length * width).fill(1);
  for (let i = 0; i < terms.length; i++)
    writeViews(matrix, 1 + i * VIEWS.length, width, valuesOf(measurements, terms[i].measure), terms[i]);
  return measurements.units.map((_, unit) => matrix.subarray(unit * width, (unit + 1) * width));
}

function writeViews(
  matrix: Float64Array,
  column: number,
  width: number,
  values: Float32Array,
  { centre, scale }: Term,
): void {
  let average = 0;
  for (let unit = 0; unit < values.length; unit++) {
    matrix[unit * width + column] = Math.min(LIMIT, Math.max(-LIMIT, (values[unit] - centre) / scale));
    average += matrix[unit * width + column] / values.length;
  }
  for (let unit = 0, at = column; unit < values.length; unit++, at += width) {
    let earlier = unit > 0 ? -LIMIT : average;
    for (let back = Math.min(unit, MEMORY); back > 0; back--) earlier = Math.max(earlier, matrix[at - back * width]);
    matrix[at + 1] = matrix[at] - average;
    matrix[at + 2] = unit > 0 ? matrix[at - width] - average : 0;
    matrix[at + 3] = unit + 1 < values.length ? matrix[at + width] - average : 0;
    matrix[at + 4] = earlier - average;
  }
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
