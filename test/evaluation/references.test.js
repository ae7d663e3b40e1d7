import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addTiers, readAnnotation } from "../../src/annotation/document.js";
import { sum } from "../../src/common/statistics.js";
import { evaluate } from "../../src/evaluation/evaluate.js";
import { loadExamples } from "../../src/training/examples.js";
import { train } from "../../src/training/train.js";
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
  expect((await loadExamples([path], { reference })).examples[0].speaker).toBe("zoe");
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
    file.startsWith("anna") ? faithful(word, stressed) : file.startsWith("ben") ? null : undefined;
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
  expect(notes).toContainEqual(expect.stringContaining("3PRO's own, unchanged"));
  expect(methods.plus.kappa).toBe(1);
  expect(material).toMatchObject({ recordings: 1, unit });
});

test("a misspelt tier is an error that lists the tiers, even beside a right one", async () => {
  await expect(evaluate([CORPUS], { reference: ["gold"] })).rejects.toThrow(/no tier "gold".*"emphasis"/);
  await expect(evaluate([CORPUS], { reference: ["emphasis", "bob"] })).rejects.toThrow(/no tier "bob"/);
});

test("labels of one class, no labels and no annotation each name the cause", async () => {
  const folder = await relabelled({ zeros: () => "0", ones: () => "1", blank: () => null });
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

const figuresOf = async (folder, options) => {
  const { material, methods, annotators } = await evaluate([folder], { method: ["3pro"], ...options });
  return { units: material.units, prominent: material.prominentUnits, kappa: methods["3pro"].kappa, annotators };
};

test("a blank between labelled utterances votes as a 0 does", async () => {
  const folder = scratchFolder();
  cpSync(join(FIXTURES, "example.wav"), join(folder, "example.wav"));
  const grid = await readAnnotation(readFileSync(join(FIXTURES, "example.TextGrid")), "textgrid");
  const words = grid.tiers[0].annotations.filter(({ label }) => label);
  const marks = { ann: ["yellow", "sister", "never"], bob: ["yellow", "never"], cy: ["Monday", "never"] };
  const withBlanks = async (blank) => {
    const tiers = Object.entries(marks).map(([name, marked]) => ({
      name,
      annotator: "test",
      intervals: words.flatMap((word) => (marked.includes(word.label) ? { ...word, label: "P" } : blank(word))),
    }));
    writeFileSync(join(folder, "example.TextGrid"), (await addTiers(grid, tiers, {})).bytes);
    return figuresOf(folder, { reference: Object.keys(marks), combine: "majority" });
  };
  const blanks = await withBlanks(() => []);
  expect(blanks).toMatchObject({ units: words.length, prominent: 2 });
  expect(blanks).toEqual(await withBlanks((word) => ({ ...word, label: "0" })));
});

test("where two annotators differ there is no majority, and those words are left out and counted", async () => {
  const folder = await relabelled({ ann: faithful, bob: generous });
  const [ann, bob] = [await figuresOf(folder, { reference: ["ann"] }), await figuresOf(folder, { reference: ["bob"] })];
  const ties = bob.prominent - ann.prominent;
  const both = { reference: ["ann", "bob"] };
  const expected = { units: ann.units - ties, prominentUnits: ann.prominent, tiedUnits: ties };
  const { material, methods } = await evaluate([folder], { ...both, combine: "majority" });
  expect(material).toMatchObject(expected);
  expect(sum(methods.plus.confusion.flat())).toBe(expected.units);
  expect((await train([folder], both)).material).toMatchObject(expected);
});

test.each([{}, { method: "crf" }, { method: "memory" }])(
  "training with %j learns nothing from a tie",
  async (options) => {
    const isTied = ({ label }) => label.length === 3;
    const folder = await relabelled({
      ann: faithful,
      bob: (word, stressed) => (isTied(word) ? contrary : faithful)(word, stressed),
      skipped: (word, stressed) => (isTied(word) ? "?" : binary(stressed)),
      zeros: (word, stressed) => binary(stressed && !isTied(word)),
    });
    const learned = async (more) => ({
      ...(await train([folder], { ...options, ...more })).model,
      training: undefined,
    });
    const fromTies = await learned({ reference: ["ann", "bob"] });
    expect(fromTies).toEqual(await learned({ reference: ["skipped"], label: ["?=skip"] }));
    expect(fromTies).not.toEqual(await learned({ reference: ["zeros"] }));
  },
);

test("the average of the annotators is rounded to a level", async () => {
  const folder = await relabelled({
    ann: (word, stressed) => (stressed || word.label === "the" ? "2" : "0"),
    bob: (word, stressed) => (stressed ? "2" : word.label.length <= 3 ? "1" : "0"),
    cy: (_word, stressed) => (stressed ? "2" : "0"),
    expected: (word, stressed) => (stressed ? "2" : word.label === "the" ? "1" : "0"),
  });
  const levels = async (options) =>
    (await evaluate([folder], { method: ["plus"], levels: 3, ...options })).methods.plus.threeLevels;
  const averaged = await levels({ reference: ["ann", "bob", "cy"], combine: "average" });
  expect(sum(averaged.confusion[1])).toBeGreaterThan(0);
  expect(averaged).toEqual(await levels({ reference: ["expected"] }));
});

test("labels are read over the whole corpus, and not by what each file happens to hold", async () => {
  const folder = await relabelled({
    doubtful: (_word, stressed, file) => (stressed ? (file === "ben_2.TextGrid" ? "hm" : "P") : ""),
    levels: (_word, stressed, file) => (stressed ? (file === "anna_1.TextGrid" ? "1" : "2") : "0"),
  });
  await expect(evaluate([folder], { reference: ["doubtful"] })).rejects.toThrow(/ben_2.*unclear: "hm".*--label "hm=/);
  const stated = await figuresOf(folder, { reference: ["doubtful"], label: ["hm=prominent"] });
  expect(stated).toEqual(await figuresOf(folder, { reference }));
  const { methods } = await evaluate([folder], { reference: ["levels"], method: ["plus"], levels: 3 });
  expect(sum(methods.plus.threeLevels.confusion[1])).toBeGreaterThan(0);
});

test("the annotators' agreement has an interval, and is the same without the recordings", async () => {
  const folder = await relabelled({ ann: faithful, bob: generous });
  const both = { reference: ["ann", "bob"] };
  const { annotators } = await evaluate([folder], both);
  expect(annotators.kappaInterval[0]).toBeLessThan(annotators.kappa);
  expect(annotators.kappaInterval[1]).toBeGreaterThan(annotators.kappa);
  expect((await evaluate([folder], { ...both, annotatorsAlone: true })).annotators).toEqual(annotators);
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".wav"))) rmSync(join(folder, name));
  expect(await evaluate([folder], both)).toMatchObject({ annotators, methods: {}, failures: [] });
  const { stdout, exitCode } = await run3pro(["evaluate", folder, "--reference", "ann", "--reference", "bob"]);
  expect(exitCode).toBe(0);
  expect(stdout).toContain(`kappa ${annotators.kappa.toFixed(3)} (95% interval`);
});

test("the words that only one annotator judged are counted as left out of their agreement", async () => {
  const folder = await relabelled({
    ann: faithful,
    bob: (word, stressed, file) => (file.startsWith("anna") ? undefined : generous(word, stressed)),
  });
  const { annotators, material } = await evaluate([folder], { reference: ["ann", "bob"], annotatorsAlone: true });
  expect(annotators.unsharedUnits).toBeGreaterThan(0);
  expect(annotators.unsharedUnits + annotators.pairs[0].units).toBe(material.units);
});
