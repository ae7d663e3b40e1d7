import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { evaluate } from "../../src/evaluation/evaluate.js";
import { makeFolds } from "../../src/evaluation/folds.js";
import { casesOf, examplesOf } from "../../src/training/cases.js";
import { loadExamples } from "../../src/training/examples.js";
import { train } from "../../src/training/train.js";
import { FIXTURES, run3pro } from "../support/environment.js";
import { CORPUS, contrary, copyOfCorpus, faithful, reference, relabelled } from "./support.js";

let cases;
let speech;
beforeAll(async () => {
  const corpus = await loadExamples([CORPUS], { reference });
  [cases, speech] = [casesOf(corpus.examples, {}), corpus.speech];
});

test.each(["speaker", "recording"])("folds by %s test everything once, apart from its group", (by) => {
  const { folds } = makeFolds(cases, speech, { folds: by, foldCount: 4 });
  expect(folds).toHaveLength(by === "speaker" ? 3 : 4);
  const tested = folds.flatMap((fold) => fold.test);
  expect([tested.length, new Set(tested).size]).toEqual([cases.length, cases.length]);
  for (const { training, test: heldOut } of folds) {
    const known = new Set(training.map(({ example }) => example[by]));
    expect(heldOut.filter(({ example }) => known.has(example[by]))).toEqual([]);
  }
});

test("a random split hides its test utterances from the learners, also within one recording", () => {
  const { folds } = makeFolds(cases, speech, { folds: "random" });
  expect(folds).toHaveLength(20);
  for (const { training, test: heldOut, speech: heard } of folds) {
    const labelled = examplesOf(training).flatMap(({ voice, reference }) => voice.utterances.filter(reference.covers));
    const counted = heard.flatMap(({ voice }) => voice.utterances);
    for (const seen of [labelled, counted]) {
      expect(seen).toHaveLength(cases.length - heldOut.length);
      expect(heldOut.filter(({ utterance }) => seen.includes(utterance))).toEqual([]);
    }
  }
});

test("the seed decides the random splits", () => {
  const split = (seed) =>
    makeFolds(cases, speech, { folds: "random", seed }).folds.map((fold) => fold.test.map((one) => cases.indexOf(one)));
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

test("the speakers who were held out are named", async () => {
  const { folds } = await evaluate([CORPUS], { reference, refit: true });
  expect(folds.speakers.flat().sort()).toEqual(["anna", "ben", "cleo"]);
});

test.each([
  ["every file", /./],
  ["one file", /^anna_1/],
])("when %s lacks a speaker's name, nothing is claimed about new voices", async (_, unnamed) => {
  const folder = copyOfCorpus();
  for (const name of readdirSync(folder).filter((name) => unnamed.test(name))) {
    renameSync(join(folder, name), join(folder, name.replace("_", "")));
  }
  const { stdout } = await run3pro(["evaluate", folder, "--reference", "emphasis", "--refit"]);
  expect(stdout).toContain("9 folds by recording. The same voices may be on both sides.");
  expect(stdout).not.toContain("9 speakers");
  await expect(evaluate([folder], { reference, refit: true, folds: "speaker" })).rejects.toThrow(/Nothing says who/);
});

test("3pro is refitted to all the speech that is not held out, labelled or not", async () => {
  const folder = await relabelled({
    some: (word, stressed, file) => (/_1/.test(file) ? faithful(word, stressed) : undefined),
  });
  const options = { reference: ["some"], method: ["3pro"], refit: true };
  const corpus = await loadExamples([folder], { ...options, allSpeech: true });
  for (const fold of makeFolds(casesOf(corpus.examples, {}), corpus.speech, {}).folds) {
    expect(fold.speech).toHaveLength(6);
    expect(fold.speech.map(({ speaker }) => speaker)).not.toContain(fold.test[0].example.speaker);
  }
  const auc = async (paths) => (await evaluate(paths, options)).methods["3pro-refitted"].auc;
  expect(await auc([folder])).not.toBe(await auc(corpus.examples.map(({ recording }) => recording)));
});
