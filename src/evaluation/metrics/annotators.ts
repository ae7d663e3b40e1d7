/** How well the annotators agree with each other. */

import {
  accuracyOf,
  type Confusion,
  confusionOf,
  kappaOf,
  pairsOf,
  sumOfConfusions,
  totalOf,
  UNJUDGED,
} from "../../common/confusion.js";
import { sum } from "../../common/statistics.js";
import type { Case } from "../../training/cases.js";
import type { LabelledVoice } from "../../training/examples.js";
import { type EvaluateOptions, seedOf } from "../options.js";
import type { AnnotatorAgreement } from "../types.js";
import { bootstrapClusters, kappaInterval } from "./significance.js";

/** Undefined when no two annotators judged the same unit. */
export function annotatorAgreement(
  cases: readonly Case<LabelledVoice>[],
  options: EvaluateOptions,
): AnnotatorAgreement | undefined {
  const { reference: names = [] } = options;
  const clusters = bootstrapClusters(cases).map((members) =>
    names.map((_, annotator) => members.flatMap((i) => cases[i].byAnnotator[annotator])),
  );
  const pairs = pairsOf([...names.keys()])
    .map(([a, b]) => ({ a, b, byCluster: clusters.map((labels) => confusionOf(labels[a], labels[b])) }))
    .filter(({ byCluster }) => byCluster.some(isShared));
  if (pairs.length === 0) return undefined;

  const kappaFrom = (byCluster: readonly Confusion[]) => ({
    kappa: kappaOf(sumOfConfusions(byCluster)),
    kappaInterval: kappaInterval(
      byCluster.filter(isShared).map((confusion) => [confusion]),
      seedOf(options),
    ),
  });
  return {
    ...kappaFrom(clusters.map((_, i) => sumOfConfusions(pairs.map(({ byCluster }) => byCluster[i])))),
    unsharedUnits: sum(
      cases.map(({ units, byAnnotator }) => units.filter((_, i) => votesOn(byAnnotator, i) === 1).length),
    ),
    pairs: pairs.map(({ a, b, byCluster }) => {
      const confusion = sumOfConfusions(byCluster);
      const units = totalOf(confusion);
      return { first: names[a], second: names[b], units, ...kappaFrom(byCluster), accuracy: accuracyOf(confusion) };
    }),
  };
}

function votesOn(labels: readonly (readonly number[])[], unit: number): number {
  return labels.filter((own) => own[unit] !== UNJUDGED).length;
}

function isShared(confusion: Confusion): boolean {
  return totalOf(confusion) > 0;
}
