import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readModel } from "../../src/detection/model-file.js";
import { train } from "../../src/training/train.js";
import { CORPUS, copyOfCorpus, gridsIn, reference, relabelled } from "../evaluation/support.js";
import { run3pro, scratchFolder } from "../support/environment.js";

test("recordings with no annotation give 3pro's counts, which detect can use", async () => {
  const folder = copyOfCorpus();
  for (const grid of gridsIn(folder)) rmSync(join(folder, grid));
  const model = join(folder, "counts.json");
  expect(await run3pro(["train", folder, "--output", model])).toMatchObject({ exitCode: 0, stdout: "" });
  expect((await readModel(model)).method).toBe("3pro");
  expect((await run3pro(["detect", join(folder, "ben_1.wav"), "--model", model])).exitCode).toBe(0);
});

test("with labels the default is plus, and the summary says what it learned from", async () => {
  const model = join(scratchFolder(), "mine.json");
  const { stderr } = await run3pro(["train", CORPUS, "--reference", "emphasis", "--output", model]);
  expect(stderr).toContain("from 9 recordings of 3 speakers");
  expect((await readModel(model)).method).toBe("plus");
});

test("the seed decides the model", async () => {
  const modelOf = async (seed) => (await train([CORPUS], { reference, method: "forest", trees: 5, seed })).model;
  expect(await modelOf(3)).toEqual(await modelOf(3));
  expect(await modelOf(3)).not.toEqual(await modelOf(4));
});

test("the model never takes the place of an input, under any name", async () => {
  const folder = copyOfCorpus();
  const at = (name) => join(folder, name);
  await train([folder], { reference, output: at("first.json") });
  symlinkSync(at("anna_1.wav"), at("link.json"));
  for (const [output, paths, more] of [
    ["anna_1.TextGrid", [folder]],
    ["link.json", [folder]],
    ["ben_1.TextGrid", [at("cleo_1.wav")]],
    ["first.json", [folder], { model: at("first.json") }],
  ]) {
    const before = readFileSync(at(output));
    await expect(train(paths, { reference, output: at(output), ...more })).rejects.toThrow(/Choose another/);
    expect(readFileSync(at(output)).equals(before)).toBe(true);
  }
});

test("labels of one class give a message and no model", async () => {
  const folder = await relabelled({ zeros: () => "0" });
  const output = join(folder, "model.json");
  await expect(train([folder], { reference: ["zeros"], output })).rejects.toThrow(/nothing is prominent/);
  expect(existsSync(output)).toBe(false);
});

test.each([
  [{ method: "svm" }, /svm learns from labels/],
  [{ method: "3pro", reference }, /3pro learns without labels/],
  [{ levels: 2 }, /3pro learns without labels, so --levels/],
  [{ reference, order: 3 }, /--order is for --method 3pro/],
  [{ reference, method: "svm", model: "old.json" }, /Only plus can start from a --model/],
])("%j is refused before anything is read", async (options, message) => {
  await expect(train(["nowhere"], options)).rejects.toThrow(message);
});

test("a file that is no model of ours is replaced only on request", async () => {
  const output = join(scratchFolder(), "speakers.json");
  writeFileSync(output, '{"anna": 52}');
  await expect(train([CORPUS], { reference, output })).rejects.toThrow(/--replace/);
  expect(readFileSync(output, "utf8")).toBe('{"anna": 52}');
  await train([CORPUS], { reference, output, replace: true });
  expect((await readModel(output)).method).toBe("plus");
});

test("a model records what it was trained on, and what it started from, without a folder's name", async () => {
  const folder = copyOfCorpus();
  const [first, second] = [join(folder, "first.json"), join(folder, "second.json")];
  const { material } = await train([folder], { reference, output: first, audioDir: folder, minPause: 0.25 });
  await train([join(folder, "ben_1.wav")], { reference, model: first, output: second });
  const { training } = await readModel(second);
  expect(training).toMatchObject({ recordings: 1, base: { name: "first.json" } });
  expect(training.base.training).toMatchObject({
    recordings: 9,
    labels: { reference: 'tier "emphasis"', units: material.units, speakers: 3 },
    settings: expect.stringContaining("min-pause 0.25"),
  });
  expect(readFileSync(second, "utf8")).not.toContain("3pro-test");
});
