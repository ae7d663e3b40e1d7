/** How far the figures can be trusted. */

import type { Confusion } from "../../common/confusion.js";
import { groupBy } from "../../common/group-by.js";
import { seededRandom } from "../../common/random.js";
import { quantile } from "../../common/statistics.js";
import type { Case } from "../../training/cases.js";
import type { LabelledVoice } from "../../training/examples.js";
import { confusionsIn, meanAgreement } from "./agreement.js";

const RESAMPLES = 1000;
/** With fewer recordings than this, the bootstrap draws utterances. */
const MIN_CLUSTERS = 20;

/** The indices of the cases that the bootstrap draws together. */
export function bootstrapClusters(cases: readonly Case<LabelledVoice>[]): number[][] {
  const recordings = groupBy(cases.keys(), (i) => cases[i].example.recording);
  return [...(recordings.size >= MIN_CLUSTERS ? recordings : groupBy(cases.keys(), (i) => cases[i])).values()];
}

/**
 * The 95% percentile bootstrap interval of the mean kappa. The words of one utterance or recording err together, so
 * whole clusters are drawn. Each cluster brings one two-class matrix for each annotator.
 */
export function kappaInterval(clusters: readonly (readonly Confusion[])[], seed: number): [number, number] {
  const random = seededRandom(seed);
  const cells = clusters.map((confusions) => confusions.flat(2));
  const totals = new Float64Array(cells[0].length);
  const kappas = Array.from({ length: RESAMPLES }, () => {
    totals.fill(0);
    for (let draw = 0; draw < cells.length; draw++) {
      const drawn = cells[Math.floor(random() * cells.length)];
      for (let i = 0; i < totals.length; i++) totals[i] += drawn[i];
    }
    return meanAgreement(confusionsIn(totals)).kappa;
  });
  return [quantile(kappas, 0.025), quantile(kappas, 0.975)];
}

/** McNemar's exact two-sided test, from how often only one or only the other of two methods was right. */
export function mcNemar(onlyFirst: number, onlySecond: number): number {
  const disputes = onlyFirst + onlySecond;
  // In logarithms, because 2^-n underflows from about a thousand disputes.
  let logTerm = -disputes * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(onlyFirst, onlySecond); k++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((disputes - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}
