import { join } from "node:path";
import { expect, test } from "vitest";
import { logistic, mean, sum } from "../../src/common/statistics.js";
import { builtInModel } from "../../src/detection/methods.js";
import { detect, train } from "../../src/index.js";
import { fitWeights } from "../../src/prominence/plus/regression.js";
import { plusModelSchema } from "../../src/prominence/plus/schema.js";
import { vowelsOf } from "../../src/speech/vowels.js";
import { FIXTURES } from "../support/environment.js";
import { EXAMPLE, readSound } from "../support/sounds.js";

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

test("focus marks one word in each utterance", async () => {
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

test.each([0.1, 10])("the labels stay when the gain is multiplied by %d within an utterance", async (gain) => {
  const words = await unitsWith({});
  const { samples, sampleRate } = await readSound(EXAMPLE);
  const step = words[Math.floor(words.length / 2)].start * sampleRate;
  const stepped = samples.map((sample, i) => (i < step ? sample : gain * sample) / 10);
  const { units } = (await detect({ samples: stepped, sampleRate, words }, { minPause: 5 })).tiers[0];
  expect(units.filter(({ prominent }) => prominent).map(({ label }) => label)).toEqual(STRESSED);
});

test("the peak of each stressed word of the example lies in its first vowel", async () => {
  const vowels = vowelsOf((await detect(EXAMPLE, { tier: ["phones"] })).tiers[0].units);
  for (const { start, peak } of (await unitsWith({})).filter(({ prominent }) => prominent)) {
    const vowel = vowels.find((phone) => phone.start >= start);
    expect(peak).toBeGreaterThanOrEqual(vowel.start);
    expect(peak).toBeLessThan(vowel.end);
  }
});

test("phrases end with the example's sentences, and nowhere else, when they are one utterance", async () => {
  const sentenceEnds = (await unitsWith({ boundaries: true })).map(({ boundary }) => boundary === 1);
  const units = await unitsWith({ boundaries: true, minPause: 5 });
  expect(new Set(units.map(({ utterance }) => utterance)).size).toBe(1);
  expect(units.map(({ boundary }) => boundary >= 0.5)).toEqual(sentenceEnds);
});

test("a network whose layers do not fit together is refused", async () => {
  const model = await builtInModel("plus");
  const problemWith = (network) => plusModelSchema.safeParse({ ...model, network }).error?.issues[0].message;
  expect(problemWith(model.network)).toBeUndefined();
  for (const network of [[], model.network.slice(1), model.network.slice(0, -1)])
    expect(problemWith(network)).toBe("its layers do not fit together");
});
