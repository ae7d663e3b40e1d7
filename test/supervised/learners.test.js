import { describe, expect, test } from "vitest";
import { seededRandom } from "../../src/common/random.js";
import { argMax, dot, mean, sum } from "../../src/common/statistics.js";
import { LEARNERS } from "../../src/supervised/learners/index.js";
import { KernelBasis, rbf } from "../../src/supervised/learners/kernel-basis.js";

const TUNING = { neighbours: 7, cost: 10, gates: 8, penalty: 0.05, trees: 60 };

function dataset(seed, classes, labelOf, inputs = 3) {
  const random = seededRandom(seed);
  const sequences = Array.from({ length: 60 }, () => {
    const rows = Array.from({ length: 8 }, () => Float64Array.from({ length: inputs }, () => 3.4 * (random() - 0.5)));
    return { rows, labels: rows.map(labelOf) };
  });
  return { sequences, inputs, classes };
}

function train(name, data, tuning = TUNING, seed = 1) {
  return JSON.parse(
    JSON.stringify(LEARNERS[name].train(data, { ...tuning, random: seededRandom(seed), progress() {} })),
  );
}

function heldOutAccuracy(name, classes, labelOf, { tuning, inputs } = {}) {
  const unseen = dataset(2, classes, labelOf, inputs);
  const predict = LEARNERS[name].predictor(train(name, dataset(1, classes, labelOf, inputs), tuning), unseen);
  const hits = unseen.sequences.flatMap(({ rows, labels }) =>
    predict(rows).map((probabilities, i) => {
      expect(sum(probabilities)).toBeCloseTo(1, 9);
      return Number(argMax(probabilities) === labels[i]);
    }),
  );
  return mean(hits);
}

const exclusiveOr = ([x, y]) => Number(x * y > 0);
const threeBands = ([x]) => Number(x > -0.5) + Number(x > 0.5);

describe.each(Object.keys(LEARNERS))("the %s learner", (name) => {
  test("learns a boundary that no line can draw", () => {
    expect(heldOutAccuracy(name, 2, exclusiveOr)).toBeGreaterThan(0.85);
  });

  test("learns three ordered classes", () => {
    expect(heldOutAccuracy(name, 3, threeBands)).toBeGreaterThan(0.85);
  });

  test("repeats itself from one seed, and its schema accepts only data of the shape it was trained on", () => {
    const data = dataset(1, 2, exclusiveOr);
    const fitted = train(name, data);
    expect(train(name, data)).toEqual(fitted);
    expect(LEARNERS[name].schema(data).safeParse(fitted).success).toBe(true);
    expect(LEARNERS[name].schema({ inputs: 2, classes: 2 }).safeParse(fitted).success).toBe(false);
  });
});

test("a chain learns that labels alternate, which a perceptron cannot", () => {
  // Only a sequence's first row shows its label.
  const sequences = Array.from({ length: 40 }, (_, n) => ({
    rows: [0, 1, 2, 3].map((step) => Float64Array.of(step === 0 ? 2 * (n % 2) - 1 : 0)),
    labels: [0, 1, 2, 3].map((step) => (n + step) % 2),
  }));
  const data = { sequences, inputs: 1, classes: 2 };
  const last = (name) => LEARNERS[name].predictor(train(name, data, { penalty: 0.1 }), data)(sequences[0].rows)[3][1];
  expect(last("chain")).toBeGreaterThan(0.9);
  expect(last("perceptron")).toBeCloseTo(0.5, 1);
});

test("memory-based learning sees through useless features that mislead plain neighbours", () => {
  const accuracy = (name) => heldOutAccuracy(name, 3, threeBands, { inputs: 30 });
  expect(accuracy("memory")).toBeGreaterThan(accuracy("neighbours") + 0.2);
});

test("the forest credits the feature that decides", () => {
  const { importances } = train(
    "forest",
    dataset(1, 2, ([, y]) => Number(y > 0)),
  );
  expect(importances[1]).toBeGreaterThan(0.8);
});

test("the kernel basis reproduces the kernel on its landmarks, and passes over repeats", () => {
  const { rows } = dataset(1, 2, exclusiveOr).sequences[0];
  const basis = new KernelBasis([...rows, ...rows], 0.3, 100);
  expect(basis.landmarks).toHaveLength(rows.length);
  for (const a of rows) {
    for (const b of rows) expect(dot(basis.coordinates(a), basis.coordinates(b))).toBeCloseTo(rbf(a, b, 0.3), 9);
  }
});
