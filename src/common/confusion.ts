/** Confusion matrices, and the kappa that they give. */
import { sum } from "./statistics.js";

/** Counts of units, as `[reference class][predicted class]`. Class 0 is "not prominent". */
export type Confusion = readonly (readonly number[])[];

/** Classes counted from 0, or whether each unit is prominent. */
export type Labels = ArrayLike<number | boolean>;

/** The label of a unit that its annotator did not judge. It counts in no measure. */
export const UNJUDGED = -1;

/** A label past the last class counts as the last, so with two classes any level above 0 is prominent. */
export function confusionOf(reference: Labels, predicted: Labels, classes = 2): Confusion {
  const counts = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  const classOf = (label: number | boolean) => Math.min(Number(label), classes - 1);
  for (let i = 0; i < reference.length; i++) {
    if (reference[i] !== UNJUDGED && predicted[i] !== UNJUDGED) counts[classOf(reference[i])][classOf(predicted[i])]++;
  }
  return counts;
}

/** Summed over every pair of several annotators, the matrices give Fleiss' kappa for all of them together. */
export function sumOfConfusions(confusions: readonly Confusion[]): Confusion {
  return confusions[0].map((row, i) => row.map((_, j) => sum(confusions.map((confusion) => confusion[i][j]))));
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

export function totalOf(confusion: Confusion): number {
  return sum(confusion.map(sum));
}

export function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((first, i) => items.slice(i + 1).map((second): [T, T] => [first, second]));
}

export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
