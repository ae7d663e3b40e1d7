import { join } from "node:path";
import { expect, test } from "vitest";
import { mean, sum } from "../../src/common/statistics.js";
import { METHOD_NAMES } from "../../src/detection/options.js";
import { evaluate } from "../../src/evaluation/evaluate.js";
import { markByPeaks } from "../../src/evaluation/marks.js";
import { train } from "../../src/training/train.js";
import { run3pro, scratchFolder } from "../support/environment.js";
import { binary, CORPUS, copyOfCorpus, reference, relabelled } from "./support.js";

const BASELINES = ["duration", "energy-maxima", "f0-maxima", "energy-f0-maxima", "random", "majority-class"];
const command = (...args) => run3pro(["evaluate", CORPUS, "--reference", "emphasis", ...args]);
const markedBy = ({ confusion }) => confusion[0][1] + confusion[1][1];

test("--json prints nothing but the figures of plus, 3pro and the baselines, the same each time", async () => {
  const { stdout, exitCode } = await command("--json");
  const { methods } = JSON.parse(stdout);
  expect(exitCode).toBe(0);
  expect(Object.keys(methods)).toEqual(["plus", "3pro", ...BASELINES]);
  for (const result of Object.values(methods)) {
    for (const key of ["kappa", "accuracy", "precision", "recall", "f", "auc"])
      expect(result[key]).toBeTypeOf("number");
  }
  expect(methods.plus.kappa).toBeGreaterThan(methods.random.kappaInterval[1]);
  expect((await command("--json")).stdout).toBe(stdout);
});

test("the table shows each method's kappa, and what was left out", async () => {
  const { methods } = await evaluate([CORPUS], { reference });
  const { stdout } = await command();
  for (const [name, { kappa }] of Object.entries(methods)) {
    expect(stdout).toMatch(new RegExp(`^${name} +\\S+ +${kappa.toFixed(3)} `, "m"));
  }
  expect(stdout).toContain("Left out: nothing");
});

test.each([
  ["plus", {}, []],
  ["plus", { threshold: 0.2 }, ["--threshold", "0.2"]],
  ["3pro", { decoding: "window" }, ["--decoding", "window"]],
])("%s with %j is scored on the marks that detect gives", async (method, options, flags) => {
  const { stdout } = await run3pro(["detect", copyOfCorpus(), "--method", method, "--table", "-", ...flags]);
  const marked = stdout.split("\n").filter((line) => line.split(",")[8] === "1");
  expect(markedBy((await evaluate([CORPUS], { reference, ...options })).methods[method])).toBe(marked.length);
});

test("the maxima and random baselines mark as many words as 3pro, shown or not", async () => {
  const { methods } = await evaluate([CORPUS], { reference });
  for (const name of BASELINES.slice(1, -1)) expect(markedBy(methods[name])).toBe(markedBy(methods["3pro"]));
  expect((await evaluate([CORPUS], { reference, method: ["plus"] })).methods.random).toEqual(methods.random);
});

test("all gives every system a row, and each takes only the options that are its own", async () => {
  const { methods, folds } = await evaluate([CORPUS], {
    reference,
    method: ["all"],
    trees: 10,
    lambda: 0.2,
    threshold: 0.4,
  });
  expect(Object.keys(methods)).toEqual([...METHOD_NAMES, ...BASELINES]);
  expect(folds).toMatchObject({ by: "speaker", count: 3 });
});

test("with a model nothing is fitted, and the built-in methods stand beside it", async () => {
  const output = join(scratchFolder(), "knn.json");
  await train([CORPUS], { reference, method: "knn", neighbours: 1, output });
  const { methods, folds } = await evaluate([CORPUS], { reference, model: output });
  expect(Object.keys(methods).slice(0, 3)).toEqual(["knn", "plus", "3pro"]);
  expect(methods.knn).toMatchObject({ model: "file", kappa: 1 });
  expect(folds).toBeUndefined();
});

test("the top word is scored only on utterances that mark exactly one", async () => {
  const longest = new Map();
  await relabelled({
    survey(word, _stressed, file) {
      const rival = longest.get(file);
      if (!rival || word.end - word.start > rival.end - rival.start) longest.set(file, word);
    },
  });
  const folder = await relabelled({
    focus: (word, _stressed, file) => binary(file.startsWith("anna") || word.start === longest.get(file).start),
  });
  const { material, methods } = await evaluate([folder], { reference: ["focus"], focus: true });
  expect(material).toMatchObject({ recordings: 9, focusUtterances: 6 });
  expect(methods.duration.topWord).toBe(1);
  expect(methods.random.topWord).toBeLessThan(1);
});

test("three levels give a matrix of none, weak and strong, for the methods that have levels", async () => {
  const folder = await relabelled({ graded: (word, stressed) => (stressed ? "P" : word.label.length > 4 ? "p" : "0") });
  const { methods } = await evaluate([folder], { reference: ["graded"], levels: 3 });
  const rows = methods.plus.threeLevels.confusion.map((row) => row.reduce((a, b) => a + b));
  expect(rows[2]).toBe((await evaluate([CORPUS], { reference })).material.prominentUnits);
  expect(rows[1]).toBeGreaterThan(0);
  expect(methods["3pro"].threeLevels).toBeUndefined();
});

test("audio alone is scored on the same words, and syllables are more than words", async () => {
  const [words, alone, syllables] = await Promise.all(
    [{}, { audioAlone: true }, { scoreBy: "syllable", method: ["plus", "ldcrf"] }].map((more) =>
      evaluate([CORPUS], { reference, ...more }),
    ),
  );
  expect(alone.material).toEqual(words.material);
  expect(alone.methods["3pro"].auc).not.toBe(words.methods["3pro"].auc);
  expect(alone.methods.plus.auc).toBeGreaterThan(0.7);
  expect(syllables.material.units).toBeGreaterThan(words.material.units);
});

test("a unit takes the best of the peaks that it holds, and one on a boundary goes to the later unit", () => {
  const peaks = [
    { peak: 0.2, level: 0, score: 0.1 },
    { peak: 0.5, level: 1, score: 0.6 },
    { peak: 1, level: 2, score: 0.9 },
  ];
  expect(markByPeaks({ start: 0, end: 1 }, peaks)).toEqual({ level: 1, score: 0.6 });
  expect(markByPeaks({ start: 1, end: 2 }, peaks)).toEqual({ level: 2, score: 0.9 });
  expect(markByPeaks({ start: 2, end: 3 }, peaks)).toEqual({ level: 0, score: -Infinity });
});

test.each([
  [["--method", "plus", "--lambda", "1"], "--lambda is for --method 3pro"],
  [["--method", "3pro", "--threshold", "0.3"], "--threshold is for methods that give probabilities"],
  [["--trees", "5"], "--trees is for"],
  [["--folds", "speaker"], "--folds needs something to fit"],
  [["--combine", "union"], "several annotators"],
  [["--plot", "sweep.html"], "--plot draws a --sweep"],
  [["--audio-alone", "--decoding", "word"], "--audio-alone hides the words"],
  [["--audio-alone", "--method", "cnf,svm"], "svm measures whole words"],
])("%j is a wrong command line", async (args, message) => {
  expect(await command(...args)).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("the majority-class baseline is right as often as the commoner label occurs", async () => {
  const { methods, material } = await evaluate([CORPUS], { reference });
  expect(methods["majority-class"].accuracy).toBeCloseTo(1 - material.prominentUnits / material.units, 12);
  expect(markedBy(methods["majority-class"])).toBe(0);
});

test("focus is also counted by position, with the means over the positions", async () => {
  const seen = new Set();
  const isFirst = (file) => !seen.has(file) && Boolean(seen.add(file));
  const folder = await relabelled({ one: (word, _stressed, file) => binary(word.label.length > 4 && isFirst(file)) });
  const { methods, material } = await evaluate([folder], { reference: ["one"], focus: true });
  const { positions, topWord } = methods.duration;
  const { confusion } = positions;
  expect(sum(confusion.flat())).toBe(material.focusUtterances);
  expect(sum(confusion.map((row, i) => row[i])) / material.focusUtterances).toBeCloseTo(topWord, 12);
  const recalls = confusion.flatMap((row, i) => (sum(row) > 0 ? row[i] / sum(row) : []));
  expect(positions.recall).toBeCloseTo(mean(recalls), 12);
});

test("a system can be fitted to one cue at a time, of those that it has features of", async () => {
  const { methods } = await evaluate([CORPUS], { reference, method: ["mlp"], byCue: true });
  expect(Object.keys(methods)).toEqual(["mlp", "mlp-duration", "mlp-pitch", "mlp-loudness", ...BASELINES]);
  const { model } = await train([CORPUS], { reference, method: "memory", cues: ["tilt"] });
  expect(model.fits[0].columns.map(({ feature }) => feature)).toEqual(["vowel_tilt", "word_tilt"]);
  await expect(train([CORPUS], { reference, method: "mlp", cues: ["tilt"] })).rejects.toThrow(/none of tilt/);
});

test("the citation names no folder", async () => {
  const model = join(scratchFolder(), "mine.json");
  await train([CORPUS], { reference, output: model });
  const { citation } = await evaluate([CORPUS], { reference, model, audioDir: CORPUS });
  expect(citation).toMatch(/evaluate; reference emphasis, model mine.json, audio-dir$/);
});
