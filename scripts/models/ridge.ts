/**
 * Ridge regressions that choose their own penalty, cues and share of the network. Each choice is judged on the training
 * data alone, by leaving out each group of it in turn.
 */
import { argMin, dot, logistic, mean, softmax, standardDeviation, sum } from "../../src/common/statistics.js";
import { BOUNDARY_MEASURES } from "../../src/prominence/boundaries.js";
import type { Cue } from "../../src/prominence/plus/cues.js";
import { valuesOf } from "../../src/prominence/plus/measurements.js";
import {
  coefficientsOf,
  type Regression,
  type Term,
  VIEWS,
  withCoefficients,
} from "../../src/prominence/plus/model.js";
import { type Case, fitWeights, type Prior } from "../../src/prominence/plus/regression.js";
import { casesOf, fitCoefficients, type TrainingUtterance } from "../../src/prominence/plus/training-data.js";

/** The penalties to choose from, with one for each view. */
const PENALTIES = [
  [40, 40, 40, 40, 40],
  [15, 15, 15, 15, 15],
  [40, 40, 400, 400, 400],
  [40, 40, 400, 4000, 400],
  [100, 100, 100, 100, 100],
];
/** The choices need only about this many utterances of each set. */
const SAMPLE = 250;
export const [FREE, FIXED] = [0.01, 1e9];

/** Groups, such as languages, of sets of utterances. Each set has its own labellers, who mark more words or fewer. */
export type Groups = readonly (readonly (readonly TrainingUtterance[])[])[];

interface Options {
  /** The measure that is left out of the regression, and mixed with its log-odds afterwards. */
  readonly network?: string;
  /** The items of an utterance compete. */
  readonly exclusive?: boolean;
}

interface Choice {
  readonly penalty: readonly number[];
  readonly dropped: readonly Cue[];
}

/** The weights are drawn towards those of `centre`. */
export function fitRidge(centre: Regression, groups: Groups, { network, exclusive = false }: Options = {}): Regression {
  const sets = groups.flat();
  const width = coefficientsOf(centre).length;
  const networkColumn = 1 + VIEWS.length * centre.terms.findIndex(({ measure }) => measure === network);
  const networkOdds = (row: Float64Array) => (network ? row[networkColumn] : 0);

  // Which syllable stands for its word is settled once, by a first fit.
  const first = fitCoefficients(centre, priorOf(centre, { penalty: PENALTIES[0], dropped: [] }, 0), {
    utterances: sets.flatMap(sampleOf),
    exclusive,
  });
  /** Each row ends in one column for each set, which gives the set a bias of its own. */
  const casesIn = (set: readonly TrainingUtterance[], utterances = set) =>
    withRows(casesOf(centre, { utterances, exclusive })(first), (row) =>
      Float64Array.of(...row, ...sets.map((other) => Number(other === set))),
    );
  const samples = groups.map((group) => group.flatMap((set) => casesIn(set, sampleOf(set))));
  const fit = (cases: readonly Case[], prior: Prior) => {
    const start = prior.stiffness.map((stiffness, i) => (stiffness === FIXED ? 0 : (first[i] ?? 0)));
    return fitWeights(cases, prior, exclusive, start);
  };

  /** Scores each group by a fit without it, and finds the mixture of those scores and the network's that fits best. */
  function tried(choice: Choice) {
    const prior = priorOf(centre, choice, sets.length, network);
    const heldOut = samples.map((held, i) => {
      const weights = fit(samples.toSpliced(i, 1).flat(), prior);
      return withRows(held, (row) => Float64Array.of(dot(row, weights), networkOdds(row), ...row.subarray(width)));
    });
    const zeros = [0, 0, ...sets.map(() => 0)];
    const mixture = fitWeights(heldOut.flat(), { centre: zeros, stiffness: zeros.map(() => FREE) }, exclusive, zeros);
    return { ...choice, prior, mixture, losses: heldOut.map((cases) => lossOf(cases, mixture, exclusive)) };
  }

  const byPenalty = PENALTIES.map((penalty) => tried({ penalty, dropped: [] }));
  let best = byPenalty[argMin(byPenalty.map(({ losses }) => sum(losses)))];
  for (const cue of new Set(centre.terms.flatMap(({ measure }) => (measure === network ? [] : cueOf(measure))))) {
    const without = tried({ ...best, dropped: [...best.dropped, cue] });
    // The groups are few, so they must agree.
    if (without.losses.every((loss, i) => loss < best.losses[i])) best = without;
  }

  const all = sets.flatMap((set) => casesIn(set));
  const [ownShare, networkShare] = best.mixture;
  const fitted = fit(all, best.prior).slice(0, width);
  return withCoefficients(
    centre,
    fitted.map((weight, i) => (network && i === networkColumn ? networkShare : ownShare * weight)),
  );
}

const cueOf = (measure: string) => BOUNDARY_MEASURES[measure].cue;

function priorOf(centre: Regression, { penalty, dropped }: Choice, setCount: number, network?: string): Prior {
  const isOut = ({ measure }: Term) => measure === network || dropped.includes(cueOf(measure));
  const zeros = (count: number) => new Array<number>(count).fill(0);
  return {
    centre: [
      0,
      ...centre.terms.flatMap((term) => (isOut(term) ? zeros(VIEWS.length) : term.weights)),
      ...zeros(setCount),
    ],
    stiffness: [
      FREE,
      ...centre.terms.flatMap((term) => (isOut(term) ? VIEWS.map(() => FIXED) : penalty)),
      ...zeros(setCount).fill(1),
    ],
  };
}

function sampleOf(set: readonly TrainingUtterance[]): TrainingUtterance[] {
  const stride = Math.ceil(set.length / SAMPLE);
  return set
    .filter((_, i) => i % stride === 0)
    .map((utterance) => ({ ...utterance, weight: stride * utterance.weight }));
}

function withRows(cases: readonly Case[], restate: (row: Float64Array) => Float64Array): Case[] {
  return cases.map((one) => ({ ...one, rows: one.rows.map(restate) }));
}

function lossOf(cases: readonly Case[], coefficients: readonly number[], exclusive: boolean): number {
  return -sum(
    cases.map(({ rows, targets, weight }) => {
      const odds = rows.map((row) => dot(row, coefficients));
      return weight * Math.log(exclusive ? dot(softmax(odds), targets) : logistic(targets[0] ? odds[0] : -odds[0]));
    }),
  );
}

/** All its weights are 0. */
export function blankTerm(measure: string, groups: Groups): Term {
  const values = groups.flat(2).flatMap(({ measurements }) => [...valuesOf(measurements, measure)]);
  const [centre, scale] = [mean(values), standardDeviation(values)].map((value) => Number(value.toPrecision(5)));
  return { measure, centre, scale, weights: VIEWS.map(() => 0) };
}
