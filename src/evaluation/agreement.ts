/** How well predicted labels agree with reference labels. */
import { mean, sum } from "../common/statistics.js";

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

/** Two-class matrices from their cells, laid end to end as the hot loops keep them. */
export function confusionsIn(cells: ArrayLike<number>): Confusion[] {
  return Array.from({ length: cells.length / 4 }, (_, i) => [
    [cells[4 * i], cells[4 * i + 1]],
    [cells[4 * i + 2], cells[4 * i + 3]],
  ]);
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

/** The mean of each measure over the annotators who judged anything: the paper's mean pairwise agreement. */
export function meanAgreement(confusions: readonly Confusion[]): Agreement {
  const agreements = confusions.filter((confusion) => totalOf(confusion) > 0).map(agreementOf);
  const meanOf = (key: keyof Agreement) => mean(agreements.map((agreement) => agreement[key]));
  return {
    kappa: meanOf("kappa"),
    accuracy: meanOf("accuracy"),
    precision: meanOf("precision"),
    recall: meanOf("recall"),
    f: meanOf("f"),
  };
}

/** The chance that a prominent unit outscores another, ties counting half. It is 0.5 when a class is missing. */
export function aucOf(reference: Labels, scores: ArrayLike<number>): number {
  const all = Float64Array.from(scores);
  const prominent = all.filter((_, i) => Number(reference[i]) > 0).sort();
  const others = all.filter((_, i) => Number(reference[i]) === 0).sort();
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

export function totalOf(confusion: Confusion): number {
  return sum(confusion.map(sum));
}

export function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((first, i) => items.slice(i + 1).map((second): [T, T] => [first, second]));
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
