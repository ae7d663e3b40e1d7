/** How well predicted labels agree with reference labels. */
import { accuracyOf, type Confusion, kappaOf, type Labels, ratio, totalOf } from "../../common/confusion.js";
import { mean } from "../../common/statistics.js";

/** A ratio with nothing to divide by is 0, so that NaN never spreads. */
export interface Agreement {
  readonly kappa: number;
  readonly accuracy: number;
  readonly precision: number;
  readonly recall: number;
  readonly f: number;
}

/** Two-class matrices from their cells, laid end to end as the hot loops keep them. */
export function confusionsIn(cells: ArrayLike<number>): Confusion[] {
  return Array.from({ length: cells.length / 4 }, (_, i) => [
    [cells[4 * i], cells[4 * i + 1]],
    [cells[4 * i + 2], cells[4 * i + 3]],
  ]);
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
