/** Ridge regressions whose penalty is chosen on the training data alone, by leaving out each group of it in turn. */
import { argMin, dot, logistic, mean, softmax, standardDeviation, sum } from "../../src/common/statistics.js";
import { valuesOf } from "../../src/prominence/plus/measurements.js";
import {
  coefficientsOf,
  type Regression,
  type Term,
  VIEWS,
  withCoefficients,
} from "../../src/prominence/plus/model.js";
import { type Case, fitWeights } from "../../src/prominence/plus/regression.js";
import { casesOf, fitCoefficients, type TrainingUtterance } from "../../src/prominence/plus/training-data.js";

/** The penalties to choose from, with one for each view. */
const PENALTIES = [
  [15, 15, 15, 15, 15],
  [40, 40, 40, 40, 40],
  [40, 40, 400, 400, 400],
  [40, 40, 400, 4000, 400],
  [100, 100, 100, 100, 100],
];
/** The choice needs only about this many utterances. */
const SAMPLE = 700;
const [FREE, FIXED] = [0.01, 1e9];

export type Groups = readonly (readonly TrainingUtterance[])[];

/** The weights are drawn towards those of `centre`. */
export function fitRidge(centre: Regression, groups: Groups, exclusive = false): Regression {
  const priors = PENALTIES.map((byView) => ({
    centre: coefficientsOf(centre),
    stiffness: [FREE, ...centre.terms.flatMap(() => byView)],
  }));
  const stride = Math.ceil(groups.flat().length / SAMPLE);
  const samples = groups.map((group) =>
    group.filter((_, i) => i % stride === 0).map((utterance) => ({ ...utterance, weight: stride * utterance.weight })),
  );
  const rough = fitCoefficients(centre, priors[1], { utterances: samples.flat(), exclusive });
  const cases = samples.map((utterances) => casesOf(centre, { utterances, exclusive })(rough));
  const losses = priors.map((prior) =>
    sum(
      cases.map((held) =>
        lossOf(held, fitWeights(cases.filter((other) => other !== held).flat(), prior, exclusive, rough), exclusive),
      ),
    ),
  );
  return withCoefficients(
    centre,
    fitCoefficients(centre, priors[argMin(losses)], { utterances: groups.flat(), exclusive }),
  );
}

function lossOf(cases: readonly Case[], coefficients: readonly number[], exclusive: boolean): number {
  return -sum(
    cases.map(({ rows, targets, weight }) => {
      const odds = rows.map((row) => dot(row, coefficients));
      return weight * Math.log(exclusive ? dot(softmax(odds), targets) : logistic(targets[0] ? odds[0] : -odds[0]));
    }),
  );
}

/** All weights are 0. */
export function blankRegression(measures: readonly string[], groups: Groups): Regression {
  return { bias: 0, terms: measures.map((measure) => blankTerm(measure, groups)) };
}

function blankTerm(measure: string, groups: Groups): Term {
  const values = groups.flat().flatMap(({ measurements }) => [...valuesOf(measurements, measure)]);
  const [centre, scale] = [mean(values), standardDeviation(values)].map((value) => Number(value.toPrecision(5)));
  return { measure, centre, scale, weights: VIEWS.map(() => 0) };
}

/**
 * The weighted mean of a regression's log-odds and the network's. The network has seen the training labels, so a fitted
 * `share` would trust it too much, and only the bias is fitted. The fitted odds are then multiplied by `odds`.
 */
export function averagedWith(
  measure: string,
  regression: Regression,
  groups: Groups,
  { share, odds }: { readonly share: number; readonly odds: number },
): Regression {
  const term = blankTerm(measure, groups);
  const both = { ...regression, terms: [...regression.terms, term] };
  const centre = [
    ...coefficientsOf(regression).map((weight) => (1 - share) * weight),
    share * term.scale,
    ...term.weights.slice(1),
  ];
  // Each row becomes its log-odds, which keep their weight of 1.
  const [shift] = fitCoefficients(
    both,
    { centre: [0, 1], stiffness: [FREE, FIXED] },
    { utterances: groups.flat(), expand: (row) => Float64Array.of(1, dot(row, centre)) },
  );
  return withCoefficients(both, [centre[0] + shift + Math.log(odds), ...centre.slice(1)]);
}
