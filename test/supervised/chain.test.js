import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/common/random.js";
import { sum } from "../../src/common/statistics.js";
import { ChainModel, weightCount } from "../../src/supervised/learners/chain-model.js";
import { minimise } from "../../src/supervised/learners/lbfgs.js";

const KINDS = {
  CRF: { gates: 0, states: 1, linked: true },
  CNF: { gates: 3, states: 1, linked: true },
  LDCRF: { gates: 0, states: 2, linked: true },
  LDCNF: { gates: 3, states: 2, linked: true },
  perceptron: { gates: 3, states: 1, linked: false },
};

function forRandomCases(kind, check) {
  const cases = [fc.integer(), fc.integer({ min: 1, max: 4 }), fc.integer({ min: 2, max: 3 })];
  const property = fc.property(...cases, (seed, length, classes) => {
    const random = seededRandom(seed);
    const vector = (size) => Float64Array.from({ length: size }, () => 3 * (random() - 0.5));
    const shape = { inputs: 3, classes, ...KINDS[kind] };
    const rows = Array.from({ length }, () => vector(shape.inputs));
    check(shape, vector(weightCount(shape)), { rows, labels: rows.map(() => Math.floor(random() * classes)) });
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
}

/** Every path of states with its probability, straight from the model's definition. */
function allPaths({ inputs, classes, gates, states, linked }, weights, rows) {
  const rest = [...weights];
  const take = (count, length) => Array.from({ length: count }, () => rest.splice(0, length));
  const gateWeights = take(gates, inputs + 1);
  const stateWeights = take(classes * states, (gates || inputs) + 1);
  const pairWeights = take(classes * states, classes * states);
  const apply = (neuron, input) => sum([...input, 1].map((value, i) => value * neuron[i]));
  let paths = [{ visited: [], score: 0 }];
  for (const row of rows) {
    const input = gates ? gateWeights.map((gate) => Math.tanh(apply(gate, row) / 2)) : row;
    paths = paths.flatMap(({ visited, score }) =>
      stateWeights.map((neuron, state) => ({
        visited: [...visited, state],
        score: score + apply(neuron, input) + (linked && visited.length > 0 ? pairWeights[visited.at(-1)][state] : 0),
      })),
    );
  }
  const total = sum(paths.map(({ score }) => Math.exp(score)));
  return paths.map(({ visited, score }) => ({
    labels: visited.map((state) => Math.floor(state / states)),
    probability: Math.exp(score) / total,
  }));
}

test.each(Object.keys(KINDS))("the %s's probabilities and likelihood equal sums over every path", (kind) => {
  forRandomCases(kind, (shape, weights, sequence) => {
    const paths = allPaths(shape, weights, sequence.rows);
    const mass = (accepts) => sum(paths.filter(({ labels }) => accepts(labels)).map(({ probability }) => probability));
    const model = new ChainModel(shape, weights);
    model.probabilities(sequence.rows).forEach((probabilities, step) => {
      probabilities.forEach((probability, label) => {
        expect(probability).toBeCloseTo(
          mass((labels) => labels[step] === label),
          10,
        );
      });
    });
    const likelihood = mass((labels) => labels.join() === sequence.labels.join());
    expect(model.loss(sequence, new Float64Array(weights.length))).toBeCloseTo(-Math.log(likelihood), 9);
  });
});

test.each(Object.keys(KINDS))("the %s's gradient equals the numeric one", (kind) => {
  forRandomCases(kind, (shape, weights, sequence) => {
    const lossAt = (point, gradient = point.map(() => 0)) => new ChainModel(shape, point).loss(sequence, gradient);
    const gradient = new Float64Array(weights.length);
    lossAt(weights, gradient);
    weights.forEach((weight, i) => {
      const numeric = (lossAt(weights.with(i, weight + 1e-5)) - lossAt(weights.with(i, weight - 1e-5))) / 2e-5;
      expect(gradient[i]).toBeCloseTo(numeric, 6);
    });
  });
});

test("a chain of thousands of units neither underflows nor overflows", () => {
  const shape = { inputs: 1, classes: 2, ...KINDS.LDCRF };
  const weights = Float64Array.from({ length: weightCount(shape) }, (_, i) => 10 * Math.sin(i));
  const rows = Array.from({ length: 5000 }, (_, i) => Float64Array.of(5 * Math.cos(i)));
  for (const probabilities of new ChainModel(shape, weights).probabilities(rows)) {
    expect(sum(probabilities)).toBeCloseTo(1, 9);
  }
});

test("L-BFGS finds the bottom of Rosenbrock's valley", () => {
  const rosenbrock = ([x, y], gradient) => {
    gradient.set([-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)]);
    return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
  };
  const [x, y] = minimise(rosenbrock, Float64Array.of(-1, -1));
  expect(x).toBeCloseTo(1, 4);
  expect(y).toBeCloseTo(1, 4);
});
