import { join } from "node:path";
import { expect, test } from "vitest";
import { fitPlus } from "../../scripts/models/fit-plus.js";
import { loadSets } from "../../scripts/models/speech-sets.js";
import { logistic, mean, sum } from "../../src/common/statistics.js";
import { Marker } from "../../src/evaluation/marking.js";
import { meanKappa } from "../../src/evaluation/metrics/measures.js";
import { detect, train } from "../../src/index.js";
import { fitWeights } from "../../src/prominence/plus/regression.js";
import { casesOf } from "../../src/training/cases.js";
import { FIXTURES, SHARED, testWith } from "../support/environment.js";
import { EXAMPLE } from "../support/sounds.js";

const STRESSED = ["yellow", "Monday", "sister", "river", "never"];
const unitsWith = async (options) => (await detect(EXAMPLE, options)).tiers[0].units;
const markedWith = async (options) =>
  (await unitsWith(options)).filter((unit) => unit.prominent).map(({ label }) => label);

test.each(["word", "window"])("%s decoding marks the words that the example stresses", async (decoding) => {
  expect(await markedWith({ decoding })).toEqual(STRESSED);
});

test.each([{}, { focus: true }, { decoding: "window" }])(
  "the shares add up to the score's log-odds with %j",
  async (options) => {
    for (const { score, shares } of await unitsWith(options))
      expect(logistic(sum(Object.values(shares)))).toBeCloseTo(score, 6);
  },
);

test("the threshold divides the probabilities, and three levels only split the prominent words", async () => {
  const units = await unitsWith({ threshold: 0.05, levels: 3 });
  expect(units.map(({ prominent }) => prominent)).toEqual(units.map(({ score }) => score >= 0.05));
  expect(new Set(units.map(({ level }) => level))).toEqual(new Set([0, 1, 2]));
});

test("focus marks one word in a short recording, or one in each annotated utterance", async () => {
  expect(await markedWith({ focus: true })).toHaveLength(1);
  const marked = await markedWith({ focus: true, utteranceTier: "sentences" });
  expect(marked.map((word) => STRESSED.indexOf(word) >> 1)).toEqual([0, 1, 2]);
});

test("an adapted model agrees at least as well with the labels that it was given", async () => {
  const { model } = await train([join(FIXTURES, "corpus")], { reference: ["emphasis"] });
  const distance = (units) => mean(units.map(({ label, score }) => Math.abs(Number(STRESSED.includes(label)) - score)));
  expect(distance(await unitsWith({ model }))).toBeLessThan(distance(await unitsWith({})));
});

test("the regression finds the log-odds of a simple table, for lone units and for rivals", () => {
  const flat = { centre: [0, 0], stiffness: [1e-9, 1e-9] };
  const lone = (cue, target, weight) => ({ rows: [Float64Array.of(1, cue)], targets: [target], weight });
  const [bias, slope] = fitWeights([lone(0, 1, 1), lone(0, 0, 3), lone(1, 1, 4), lone(1, 0, 2)], flat, false, [0, 0]);
  expect(bias).toBeCloseTo(Math.log(1 / 3), 4);
  expect(bias + slope).toBeCloseTo(Math.log(2), 4);
  const rivals = { rows: [Float64Array.of(1, 1), Float64Array.of(1, 0)], targets: [0.8, 0.2], weight: 1 };
  expect(fitWeights([rivals], flat, true, [0, 0])[1]).toBeCloseTo(Math.log(4), 4);
});

testWith("shared")("with each language left out of the fit, German, Dutch and French agree with people", async () => {
  const sets = await loadSets(join(SHARED, "speech"));
  const [withWords, audioAlone] = [[], []];
  for (const { language, examples } of sets.slice(0, 3)) {
    const cases = casesOf(examples, {});
    const model = fitPlus(sets.filter((set) => set.language !== language));
    const kappaWith = async (options) => meanKappa(cases, await new Marker(options).mark(model, {}, cases));
    withWords.push(await kappaWith({}));
    audioAlone.push(await kappaWith({ audioAlone: true }));
  }
  expect(mean(withWords)).toBeGreaterThan(0.7);
  expect(Math.min(...withWords)).toBeGreaterThan(0.64);
  expect(mean(audioAlone)).toBeGreaterThan(0.61);
});
