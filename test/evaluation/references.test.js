import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../../src/evaluation/evaluate.js";
import { loadExamples } from "../../src/training/examples.js";
import { FIXTURES, run3pro, scratchFolder } from "../support/environment.js";
import { binary, CORPUS, contrary, copyOfCorpus, faithful, reference, relabelled } from "./support.js";

const generous = (word, stressed) => binary(stressed || word.label.length > 4);

test("the speaker is the file name before the underscore", async () => {
  const { examples } = await loadExamples([CORPUS], { reference });
  expect([...new Set(examples.map(({ speaker }) => speaker))]).toEqual(["anna", "ben", "cleo"]);
});

test("a tier's affix names the speaker before the file name does", async () => {
  const path = join(copyOfCorpus(), "anna_1.TextGrid");
  writeFileSync(path, readFileSync(path, "utf8").replace(/name = "/g, 'name = "Zoe - '));
  expect((await loadExamples([path], { reference })).examples[0].speaker).toBe("Zoe");
});

test("with two annotators, the figures are the mean of those against each, with their union beside them", async () => {
  const folder = await relabelled({ ann: faithful, bob: generous });
  const against = (names, options) => evaluate([folder], { reference: names, method: ["3pro"], ...options });
  const [ann, bob, both] = [await against(["ann"]), await against(["bob"]), await against(["ann", "bob"])];
  const [a, b, mean] = [ann, bob, both].map(({ methods }) => methods["3pro"]);
  expect(a.kappa).not.toBe(b.kappa);
  for (const key of ["kappa", "f", "accuracy", "auc"]) expect(mean[key]).toBeCloseTo((a[key] + b[key]) / 2, 12);
  expect(mean.union.kappa).toBe(b.kappa);
  expect(both.annotators.pairs).toMatchObject([{ first: "ann", second: "bob", units: both.material.units }]);
  expect((await against(["ann", "bob"], { combine: "union" })).methods["3pro"].kappa).toBe(b.kappa);
  expect((await against(["ann", "bob"], { minShare: 0.8 })).methods["3pro"].kappa).toBe(a.kappa);
});

test("the best three are those who agree most, and need not be the majority", async () => {
  const byLength = (letters) => (word, stressed) => binary(!stressed && word.label.length !== letters);
  const labellers = {
    w: contrary,
    a: faithful,
    x: byLength(2),
    b: faithful,
    y: byLength(3),
    c: faithful,
    z: byLength(4),
  };
  const folder = await relabelled(labellers);
  const prominent = async (options) =>
    (await evaluate([folder], { method: ["3pro"], ...options })).material.prominentUnits;
  const stressed = await prominent({ reference });
  expect(await prominent({ reference: Object.keys(labellers), combine: "best-three" })).toBe(stressed);
  expect(await prominent({ reference: Object.keys(labellers), combine: "majority" })).not.toBe(stressed);
});

test("annotators who share out the files have no vote on each other's", async () => {
  const only = (mine) => (word, stressed, file) =>
    file.startsWith("anna") === mine ? faithful(word, stressed) : undefined;
  const folder = await relabelled({ ann: only(true), bob: only(false) });
  const shared = await evaluate([folder], { reference: ["ann", "bob"], minShare: 1 });
  expect(shared.methods.plus.confusion).toEqual((await evaluate([CORPUS], { reference })).methods.plus.confusion);
  expect(shared.annotators).toBeUndefined();
});

test("unlabelled utterances and files are left out and counted, and allLabelled brings the utterances back", async () => {
  const partial = (word, stressed, file) =>
    file.startsWith("anna") ? faithful(word, stressed) : file.startsWith("ben") ? "" : undefined;
  const folder = await relabelled({ partial });
  const some = await evaluate([folder], { reference: ["partial"] });
  const all = await evaluate([folder], { reference: ["partial"], allLabelled: true });
  expect(some.material).toMatchObject({ recordings: 3, unlabelledRecordings: 3 });
  expect(all.material).toMatchObject({ recordings: 6, unlabelledRecordings: 3, unlabelledUtterances: 0 });
  expect(all.material.utterances).toBe(some.material.utterances + some.material.unlabelledUtterances);
  expect(some.failures).toEqual([]);
});

test.each([
  ["with words", ["example.wav", "example.TextGrid"], "word"],
  ["from audio alone", ["example.wav"], "syllable"],
])("a result of detect %s, read back as the reference, agrees in full, with a warning", async (_, files, unit) => {
  const folder = scratchFolder();
  for (const file of files) cpSync(join(FIXTURES, file), join(folder, file));
  await run3pro(["detect", folder]);
  const { methods, material, notes } = await evaluate([folder], { reference: ["prominence"] });
  expect(notes).toContainEqual(expect.stringContaining("exactly what plus marks"));
  expect(methods.plus.kappa).toBe(1);
  expect(material).toMatchObject({ recordings: 1, unit });
});

test("a misspelt tier is an error that lists the tiers, even beside a right one", async () => {
  await expect(evaluate([CORPUS], { reference: ["gold"] })).rejects.toThrow(/no tier "gold".*"emphasis"/);
  await expect(evaluate([CORPUS], { reference: ["emphasis", "bob"] })).rejects.toThrow(/no tier "bob"/);
});

test("labels of one class, no labels and no annotation each name the cause", async () => {
  const folder = await relabelled({ zeros: () => "0", ones: () => "1", blank: () => "" });
  await expect(evaluate([folder], { reference: ["zeros"] })).rejects.toThrow(/nothing is prominent/);
  await expect(evaluate([folder], { reference: ["ones"] })).rejects.toThrow(/everything is prominent/);
  await expect(evaluate([folder], { reference: ["blank"] })).rejects.toThrow(/No speech has a label/);
  rmSync(join(folder, "anna_1.TextGrid"));
  await expect(evaluate([join(folder, "anna_1.wav")], { reference })).rejects.toThrow(/No recording has a TextGrid/);
});

test("a damaged file is named, the rest is scored, and the status is 1", async () => {
  const folder = copyOfCorpus();
  writeFileSync(join(folder, "ben_2.wav"), "not audio");
  const { stdout, stderr, exitCode } = await run3pro(["evaluate", folder, "--reference", "emphasis", "--json"]);
  expect(exitCode).toBe(1);
  expect(stderr).toContain("ben_2");
  expect(JSON.parse(stdout).material.recordings).toBe(8);
});
