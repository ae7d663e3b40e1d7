import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { evaluate } from "../../src/evaluation/evaluate.js";
import { makeFolds } from "../../src/evaluation/folds.js";
import { casesOf, examplesOf, voicesOf } from "../../src/training/cases.js";
import { loadExamples } from "../../src/training/examples.js";
import { train } from "../../src/training/train.js";
import { FIXTURES } from "../support/environment.js";
import { CORPUS, contrary, faithful, reference, relabelled } from "./support.js";

let cases;
beforeAll(async () => {
  cases = casesOf((await loadExamples([CORPUS], { reference })).examples, {});
});

test.each(["speaker", "recording"])("folds by %s test everything once, apart from its group", (by) => {
  const { folds } = makeFolds(cases, { folds: by, foldCount: 4 });
  expect(folds).toHaveLength(by === "speaker" ? 3 : 4);
  const tested = folds.flatMap((fold) => fold.test);
  expect([tested.length, new Set(tested).size]).toEqual([cases.length, cases.length]);
  for (const { training, test: heldOut } of folds) {
    const known = new Set(training.map(({ example }) => example[by]));
    expect(heldOut.filter(({ example }) => known.has(example[by]))).toEqual([]);
  }
});

test("a random split hides its test utterances from the learners, also within one recording", () => {
  const { folds } = makeFolds(cases, { folds: "random" });
  expect(folds).toHaveLength(20);
  for (const { training, test: heldOut } of folds) {
    const labelled = examplesOf(training).flatMap(({ voice, reference }) => voice.utterances.filter(reference.covers));
    const counted = voicesOf(training).flatMap(({ voice }) => voice.utterances);
    for (const seen of [labelled, counted]) {
      expect(seen).toHaveLength(cases.length - heldOut.length);
      expect(heldOut.filter(({ utterance }) => seen.includes(utterance))).toEqual([]);
    }
  }
});

test("the seed decides the random splits", () => {
  const split = (seed) =>
    makeFolds(cases, { folds: "random", seed }).folds.map((fold) => fold.test.map((one) => cases.indexOf(one)));
  expect(split(7)).toEqual(split(7));
  expect(split(7)).not.toEqual(split(8));
});

test("a learner that recalls its training labels gains nothing from that", async () => {
  const folder = await relabelled({
    odd: (word, stressed, file) => (file.startsWith("anna") ? contrary : faithful)(word, stressed),
  });
  const { methods } = await evaluate([folder], { reference: ["odd"], method: ["knn"], neighbours: 1 });
  expect(methods.knn.model).toBe("folds");
  expect(methods.knn.accuracy).toBeLessThan(0.67);
});

test("with one speaker the folds are by recording, and with one recording by utterance", async () => {
  const foldsOf = async (paths, more) =>
    (await evaluate(paths, { reference, method: ["3pro"], refit: true, ...more })).folds;
  const anna = [1, 2, 3].map((n) => `${CORPUS}/anna_${n}.wav`);
  expect(await foldsOf(anna)).toEqual({ by: "recording", count: 3 });
  expect(await foldsOf([`${FIXTURES}/example.wav`])).toEqual({ by: "utterance", count: 3 });
  await expect(foldsOf(anna, { folds: "speaker" })).rejects.toThrow(/Folds by speaker need two or more/);
});

test("McNemar's test counts a word once, however many random splits test it", async () => {
  const { comparisons, material, methods } = await evaluate([CORPUS], {
    reference,
    method: ["3pro"],
    refit: true,
    folds: "random",
    repeats: 60,
  });
  const total = methods["3pro"].confusion.flat().reduce((a, b) => a + b);
  expect(total).toBeGreaterThan(5 * material.units);
  for (const pair of comparisons) expect(pair.onlyFirstRight + pair.onlySecondRight).toBeLessThan(material.units);
});

test("the learning curve starts from the built-in model, and rises when the labels follow another convention", async () => {
  const folder = await relabelled({ long: (word) => (word.label.length > 2 ? "1" : "0") });
  const { learningCurve, methods } = await evaluate([folder], { reference: ["long"], learningCurve: true, repeats: 2 });
  expect(learningCurve[0]).toMatchObject({ words: 0, kappa: methods.plus.kappa });
  expect(learningCurve.at(-1).kappa).toBeGreaterThan(learningCurve[0].kappa);
});

test("with a plus model, adapting starts from that model", async () => {
  const folder = await relabelled({ opposite: contrary });
  const model = join(folder, "opposite.json");
  await train([folder], { reference: ["opposite"], output: model });
  const adapted = async (more) =>
    (await evaluate([CORPUS], { reference, method: ["plus"], refit: true, ...more })).methods["plus-adapted"];
  expect((await adapted({ model })).kappa).toBeLessThan((await adapted()).kappa);
});
