/** How well predicted labels agree with reference labels. */
import { sum } from "../common/statistics.js";

/** Counts of units, as `[reference class][predicted class]`. Class 0 is "not prominent". */
export type Confusion = readonly (readonly number[])[];

/** A ratio with nothing to divide by is 0, so that NaN never spreads. */
export interface Agreement {
  readonly kappa: number;
  readonly accuracy: number;
  readonly precision: number;
  readonly recall: number;
  readonly f: number;
}

/** Classes counted from 0, or whether each unit is prominent. */
export type Labels = ArrayLike<number | boolean>;

/** A label past the last class counts as the last, so with two classes any level above 0 is prominent. */
export function confusionOf(reference: Labels, predicted: Labels, classes = 2): Confusion {
  const counts = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  const classOf = (label: number | boolean) => Math.min(Number(label), classes - 1);
  for (let i = 0; i < reference.length; i++) counts[classOf(reference[i])][classOf(predicted[i])]++;
  return counts;
}

export function accuracyOf(confusion: Confusion): number {
  return ratio(sum(confusion.map((row, i) => row[i])), totalOf(confusion));
}

/** Fleiss' kappa for two raters. Unlike Cohen's, it takes chance from both raters' labels pooled. */
export function kappaOf(confusion: Confusion): number {
  const ratings = 2 * totalOf(confusion);
  const shares = confusion.map((row, i) => ratio(sum(row) + sum(confusion.map((other) => other[i])), ratings));
  const chance = sum(shares.map((share) => share ** 2));
  return ratio(accuracyOf(confusion) - chance, 1 - chance);
}

/** The measures of a two-class confusion matrix. */
export function agreementOf(confusion: Confusion): Agreement {
  const [[, falseAlarms], [misses, hits]] = confusion;
  return {
    kappa: kappaOf(confusion),
    accuracy: accuracyOf(confusion),
    precision: ratio(hits, hits + falseAlarms),
    recall: ratio(hits, hits + misses),
    f: ratio(2 * hits, 2 * hits + falseAlarms + misses),
  };
}

/** The chance that a prominent unit outscores another, ties counting half. It is 0.5 when a class is missing. */
export function aucOf(reference: Labels, scores: ArrayLike<number>): number {
  const all = Float64Array.from(scores);
  const prominent = all.filter((_, i) => reference[i]).sort();
  const others = all.filter((_, i) => !reference[i]).sort();
  if (prominent.length === 0 || others.length === 0) return 0.5;
  let wins = 0;
  let below = 0;
  let notAbove = 0;
  for (const score of prominent) {
    while (below < others.length && others[below] < score) below++;
    while (notAbove < others.length && others[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (prominent.length * others.length);
}

function totalOf(confusion: Confusion): number {
  return sum(confusion.map(sum));
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
