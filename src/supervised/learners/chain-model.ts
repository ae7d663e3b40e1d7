/**
 * One linear-chain model. Plain, it is a CRF. A layer of gates makes it a CNF (Peng, Bo & Xu 2009), several hidden
 * states for each label an LDCRF (Morency, Quattoni & Darrell 2007), and both an LDCNF (Lévesque, Morency & Gagné 2013).
 */
import { dot, logistic, maximum, sum } from "../../common/statistics.js";
import { forwardBackward } from "./forward-backward.js";
import type { Row, Sequence, Shape } from "./learner.js";
import { addScaled } from "./vectors.js";

export interface ChainShape extends Shape {
  /** 0 feeds the inputs straight to the states. */
  readonly gates: number;
  /** For each label. */
  readonly states: number;
  /** Without links between neighbours, the model is a perceptron. */
  readonly linked: boolean;
}

/**
 * The weights lie in one vector: for each gate its input weights and bias, the same for each state, then a weight for
 * each pair of states.
 */
function layoutOf({ inputs, classes, gates, states, linked }: ChainShape) {
  const allStates = classes * states;
  const stateStride = (gates || inputs) + 1;
  const statesAt = gates * (inputs + 1);
  const pairsAt = statesAt + allStates * stateStride;
  return { allStates, stateStride, statesAt, pairsAt, size: pairsAt + (linked ? allStates ** 2 : 0) };
}

export function weightCount(shape: ChainShape): number {
  return layoutOf(shape).size;
}

/** The model at one setting of its weights. */
export class ChainModel {
  readonly #shape: ChainShape;
  readonly #layout: ReturnType<typeof layoutOf>;
  readonly #weights: Float64Array;
  readonly #transitions: Float64Array;

  constructor(shape: ChainShape, weights: Float64Array) {
    this.#shape = shape;
    this.#layout = layoutOf(shape);
    this.#weights = weights;
    const { allStates, pairsAt } = this.#layout;
    this.#transitions = shape.linked ? weights.slice(pairsAt).map(Math.exp) : new Float64Array(allStates ** 2).fill(1);
  }

  /** Each label's probability at each row, given the whole sequence. */
  probabilities(rows: readonly Row[]): number[][] {
    const { classes, states } = this.#shape;
    const potentials = this.#potentials(this.#gated(rows));
    const marginals = new Float64Array(potentials.length);
    forwardBackward(potentials, this.#transitions, 1, marginals, new Float64Array(this.#transitions.length));
    return rows.map((_, step) =>
      Array.from({ length: classes }, (_, label) => {
        const first = (step * classes + label) * states;
        return sum(marginals.subarray(first, first + states));
      }),
    );
  }

  /** The negative log-likelihood of the labels. Its gradient is added to `gradient`. */
  loss({ rows, labels }: Sequence, gradient: Float64Array): number {
    const { allStates, pairsAt } = this.#layout;
    const gated = this.#gated(rows);
    const potentials = this.#potentials(gated);
    const errors = new Float64Array(potentials.length);
    const pairErrors = this.#shape.linked ? gradient.subarray(pairsAt) : new Float64Array(this.#transitions.length);
    const allPaths = forwardBackward(potentials, this.#transitions, 1, errors, pairErrors);
    for (let step = 0; step < labels.length; step++) {
      const first = step * allStates + labels[step] * this.#shape.states;
      potentials.fill(0, step * allStates, first).fill(0, first + this.#shape.states, (step + 1) * allStates);
    }
    const labelledPaths = forwardBackward(potentials, this.#transitions, -1, errors, pairErrors);
    this.#backPropagate(rows, gated, errors, gradient);
    return allPaths - labelledPaths;
  }

  /** What the states see of each row. */
  #gated(rows: readonly Row[]): readonly Row[] {
    const { gates, inputs } = this.#shape;
    if (gates === 0) return rows;
    const all = new Float64Array(rows.length * gates);
    return rows.map((row, step) => {
      const outputs = all.subarray(step * gates, (step + 1) * gates);
      // The logistic function, centred on 0, which speeds up training.
      for (let gate = 0; gate < gates; gate++) outputs[gate] = 2 * logistic(this.#neuron(row, gate * (inputs + 1))) - 1;
      return outputs;
    });
  }

  #neuron(input: Row, at: number): number {
    return dot(input, this.#weights, at) + this.#weights[at + input.length];
  }

  #potentials(gated: readonly Row[]): Float64Array {
    const { allStates, statesAt, stateStride } = this.#layout;
    const potentials = new Float64Array(gated.length * allStates);
    const scores = new Array<number>(allStates).fill(0);
    gated.forEach((input, step) => {
      for (let state = 0; state < allStates; state++)
        scores[state] = this.#neuron(input, statesAt + state * stateStride);
      // Shifting a step's scores changes no probability, and keeps them from overflowing.
      const top = maximum(scores);
      for (let state = 0; state < allStates; state++)
        potentials[step * allStates + state] = Math.exp(scores[state] - top);
    });
    return potentials;
  }

  #backPropagate(rows: readonly Row[], gated: readonly Row[], errors: Float64Array, gradient: Float64Array): void {
    const { gates, inputs } = this.#shape;
    const { allStates, statesAt, stateStride } = this.#layout;
    const blame = (input: Row, at: number, error: number) => {
      addScaled(gradient, error, input, at);
      gradient[at + input.length] += error;
    };
    for (let step = 0; step < rows.length; step++) {
      for (let state = 0; state < allStates; state++) {
        blame(gated[step], statesAt + state * stateStride, errors[step * allStates + state]);
      }
      for (let gate = 0; gate < gates; gate++) {
        let error = 0;
        for (let state = 0; state < allStates; state++) {
          error += errors[step * allStates + state] * this.#weights[statesAt + state * stateStride + gate];
        }
        const output = gated[step][gate];
        blame(rows[step], gate * (inputs + 1), (error * (1 - output * output)) / 2);
      }
    }
  }
}
