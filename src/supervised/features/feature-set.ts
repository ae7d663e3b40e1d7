import type { UnitName } from "../systems.js";
import type { Unit } from "../units.js";
import type { UtteranceContours } from "./utterance-contours.js";

/** A number, or a symbol such as a vowel's type. */
export type Value = number | string;

/** Measures the unit at `index` in its utterance. NaN stands for a missing value. */
export type Feature = (unit: Unit, contours: UtteranceContours, index: number) => Value;

export interface Measuring {
  readonly unit: UnitName;
  readonly impute: "median" | "contour";
}

export interface FeatureSet {
  /** By column name. */
  features(measuring: Measuring): Readonly<Record<string, Feature>>;
  /** Even on whole words, its values depend on where the syllables are taken from. */
  readonly readsSyllables?: true;
  /** Within what a missing value becomes the median, and each feature then a z-score. */
  readonly standardisedBy?: "utterance" | "recording";
  /** The features that stay as they were measured all the same. */
  readonly absolute?: readonly string[];
}

export type Summary = (values: Float32Array) => number;

/** A feature `PREFIX_NAME` for each summary of a contour. An empty contour gives missing values. */
export function summarised(
  prefix: string,
  contourOf: (unit: Unit, contours: UtteranceContours) => Float32Array,
  summaries: Readonly<Record<string, Summary>>,
): Record<string, Feature> {
  return Object.fromEntries(
    Object.entries(summaries).map(([name, summary]): [string, Feature] => [
      `${prefix}_${name}`,
      (unit, contours) => {
        const contour = contourOf(unit, contours);
        return contour.length > 0 ? summary(contour) : Number.NaN;
      },
    ]),
  );
}
