/** The chain model as a learner, by penalised maximum likelihood. */
import { z } from "zod";
import { dot } from "../../common/statistics.js";
import { ChainModel, weightCount } from "./chain-model.js";
import { minimise, type Objective } from "./lbfgs.js";
import type { Learner } from "./learner.js";
import { addScaled, allRounded } from "./vectors.js";

export interface FittedChain {
  readonly gates: number;
  readonly states: number;
  readonly weights: readonly number[];
}

/** Far above any trained weight, and low enough that no transition overflows. */
const MAX_WEIGHT = 300;

function chainLearner(linked: boolean): Learner<FittedChain> {
  return {
    sequential: linked,

    train({ sequences, inputs, classes }, { gates = 0, states = 1, penalty = 1, random, progress }) {
      const shape = { inputs, classes, gates, states, linked };
      const objective: Objective = (weights, gradient) => {
        if (weights.some((weight) => Math.abs(weight) > MAX_WEIGHT)) return Number.POSITIVE_INFINITY;
        const model = new ChainModel(shape, weights);
        addScaled(gradient, penalty, weights);
        let loss = (penalty * dot(weights, weights)) / 2;
        for (const sequence of sequences) loss += model.loss(sequence, gradient);
        return loss;
      };
      // Gates, or states of one label, that started alike would stay alike.
      const spread = gates > 0 || states > 1 ? 0.5 : 0;
      const start = new Float64Array(weightCount(shape)).map(() => spread * (random() - 0.5));
      return { gates, states, weights: allRounded(minimise(objective, start, progress), 6) };
    },

    predictor({ gates, states, weights }, shape) {
      const model = new ChainModel({ ...shape, gates, states, linked }, Float64Array.from(weights));
      return (rows) => model.probabilities(rows);
    },

    schema: (shape) =>
      z
        .object({
          gates: z.int().min(0),
          states: z.int().min(1),
          weights: z.array(z.number().min(-MAX_WEIGHT).max(MAX_WEIGHT)),
        })
        .refine(({ gates, states, weights }) => weights.length === weightCount({ ...shape, gates, states, linked }), {
          path: ["weights"],
          message: "their number does not fit the inputs, gates and states",
        }),
  };
}

export const chain = chainLearner(true);

/** A multilayer perceptron or, without gates, logistic regression. */
export const perceptron = chainLearner(false);
