import fc from "fast-check";
import { expect, test } from "vitest";
import { confusionOf, kappaOf, UNJUDGED } from "../../src/common/confusion.js";
import { agreementOf, aucOf, meanAgreement } from "../../src/evaluation/metrics/agreement.js";
import { annotatorAgreement } from "../../src/evaluation/metrics/annotators.js";
import { kappaInterval, mcNemar } from "../../src/evaluation/metrics/significance.js";

const matrix = (rejections, falseAlarms, misses, hits) => [
  [rejections, falseAlarms],
  [misses, hits],
];

test("the measures follow Eq. 11 to 14, and kappa is Fleiss' and not Cohen's", () => {
  const measures = agreementOf(matrix(35, 25, 5, 35));
  expect(measures.accuracy).toBeCloseTo(0.7, 12);
  expect(measures.precision).toBeCloseTo(35 / 60, 12);
  expect(measures.recall).toBeCloseTo(35 / 40, 12);
  expect(measures.f).toBeCloseTo(0.7, 12);
  // Pooled, half of the labels are prominent, so chance is 0.5. Cohen's would be 0.423.
  expect(measures.kappa).toBeCloseTo(0.4, 12);
});

test("kappa takes three classes", () => {
  const confusion = confusionOf([0, 0, 1, 1, 2, 2], [0, 0, 1, 2, 2, 1], 3);
  expect(confusion).toEqual([
    [2, 0, 0],
    [0, 1, 1],
    [0, 1, 1],
  ]);
  expect(kappaOf(confusion)).toBeCloseTo(0.5, 12);
});

test("with two classes, weak counts as prominent, and an unjudged unit counts nowhere", () => {
  expect(confusionOf([0, 1, 2, UNJUDGED], [2, 2, 1, 2])).toEqual(matrix(0, 1, 0, 2));
  expect(aucOf([0, 2, UNJUDGED], [1, 2, 3])).toBe(1);
});

test("no measure is NaN, whatever the counts", () => {
  const count = fc.nat(3);
  const allFinite = (...cells) => Object.values(agreementOf(matrix(...cells))).every(Number.isFinite);
  fc.assert(fc.property(count, count, count, count, allFinite), { seed: 1, examples: [[0, 0, 0, 0]] });
});

test("the mean over annotators passes over one who judged nothing", () => {
  expect(meanAgreement([matrix(5, 0, 0, 5), matrix(0, 0, 0, 0), matrix(35, 25, 5, 35)]).kappa).toBeCloseTo(0.7, 12);
});

test("AUC equals the share of pairs that are ranked rightly, ties counting half", () => {
  const unit = fc.record({ label: fc.boolean(), score: fc.constantFrom(-Infinity, -1, 0, 0.5, 2) });
  const matches = (units) => {
    const [marked, others] = [true, false].map((label) => units.filter((one) => one.label === label));
    fc.pre(marked.length > 0 && others.length > 0);
    const wins = marked.flatMap((a) => others.map((b) => (a.score > b.score ? 1 : a.score === b.score ? 0.5 : 0)));
    const auc = aucOf(
      units.map(({ label }) => label),
      units.map(({ score }) => score),
    );
    expect(auc).toBeCloseTo(wins.reduce((a, b) => a + b) / wins.length, 12);
  };
  fc.assert(fc.property(fc.array(unit), matches), { seed: 1 });
});

test("the annotators' kappa is Fleiss' for all of them at once", () => {
  // By Fleiss' own formula: the units' agreements are 1, 1/3, 1, 1/3 and 1, and 6 of the 15 labels are prominent.
  const labels = [
    [1, 1, 0, 0, 0],
    [1, 1, 0, 1, 0],
    [1, 0, 0, 0, 0],
  ];
  const chance = 0.4 ** 2 + 0.6 ** 2;
  const cases = [{ example: { recording: "talk" }, units: labels[0], byAnnotator: labels }];
  expect(annotatorAgreement(cases, { reference: ["a", "b", "c"] }).kappa).toBeCloseTo(
    (11 / 15 - chance) / (1 - chance),
    12,
  );
});

test.each([
  [5, 15, 0.04138946533203125],
  [0, 6, 0.03125],
  [1, 1, 1],
  [0, 0, 1],
  [121, 59, 4.4344492637551645e-6],
  [2400, 2600, 0.004883649737517494],
])("McNemar's test on %i against %i gives the exact binomial probability", (first, second, p) => {
  expect(mcNemar(first, second) / p).toBeCloseTo(1, 8);
});

test("the bootstrap interval is as wide as theory says for independent units, and wider for clusters", () => {
  const cells = [matrix(1, 0, 0, 0), matrix(0, 1, 0, 0), matrix(0, 0, 1, 0), matrix(0, 0, 0, 1)];
  const draw = (counts, size) =>
    counts.flatMap((count, i) => Array(count).fill([cells[i].map((row) => row.map((cell) => cell * size))]));
  const [low, high] = kappaInterval(draw([400, 100, 100, 400], 1), 1);
  // With equal classes, the standard error is sqrt((1 - kappa^2) / n).
  const margin = 1.96 * Math.sqrt((1 - 0.6 ** 2) / 1000);
  expect(low).toBeCloseTo(0.6 - margin, 2);
  expect(high).toBeCloseTo(0.6 + margin, 2);
  const clustered = kappaInterval(draw([40, 10, 10, 40], 10), 1);
  expect(clustered[1] - clustered[0]).toBeGreaterThan(2.5 * (high - low));
});
