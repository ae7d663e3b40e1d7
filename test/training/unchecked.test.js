import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { annotate, evaluate, train } from "../../src/index.js";
import { copyOfCorpus, gridsIn } from "../evaluation/support.js";
import { scratchFolder } from "../support/environment.js";

const reference = ["prominence"];

async function results(options = {}) {
  const folder = copyOfCorpus();
  await annotate([folder], { jobs: 1, ...options });
  return folder;
}

function edit(folder, name, change) {
  const path = join(folder, `${name}.prominence.TextGrid`);
  const text = readFileSync(path, "utf8");
  const at = text.indexOf('name = "prominence"');
  writeFileSync(path, text.slice(0, at) + change(text.slice(at)));
}

const unmarkFirst = (tier) => tier.replace('"P"', '""');

test.each([
  {},
  { threshold: 0.1 },
  { levels: 3 },
  { focus: true },
  { method: "3pro" },
  { inPlace: true },
  { format: "eaf" },
  { outputTier: "machine" },
])("results made with %j that nobody has changed are not learned from", async (options) => {
  const folder = await results(options);
  const labels = { reference: [options.outputTier ?? "prominence"] };
  await expect(train([folder], labels)).rejects.toThrow(/3PRO's own output, unchanged/);
  expect((await train([folder], { ...labels, allChecked: true })).material.recordings).toBe(9);
});

test("nor are those from audio alone", async () => {
  const folder = copyOfCorpus();
  for (const grid of gridsIn(folder)) rmSync(join(folder, grid));
  await annotate([folder], { jobs: 1 });
  await expect(train([folder], { reference })).rejects.toThrow(/unchanged/);
});

test("among corrected results, the unchanged ones are left out and counted, unless a 0 says they were checked", async () => {
  const folder = await results();
  for (const name of ["anna_1", "ben_1"]) edit(folder, name, unmarkFirst);
  edit(folder, "cleo_1", (tier) => tier.replace('text = ""', 'text = "0"'));
  const expected = { recordings: 3, uncheckedRecordings: 6 };
  expect((await train([folder], { reference })).material).toMatchObject(expected);
  expect((await evaluate([folder], { reference })).material).toMatchObject(expected);
});

test("people's own tier counts even where it agrees with 3PRO in full", async () => {
  const folder = await results();
  expect((await train([folder], { reference: ["emphasis"] })).material.recordings).toBe(9);
});

test("a result whose every mark was removed still counts, with all its words", async () => {
  const folder = await results();
  const before = await evaluate([folder], { reference, allChecked: true });
  edit(folder, "anna_1", (tier) => tier.replaceAll('"P"', '""'));
  const after = await evaluate([folder], { reference, allChecked: true });
  expect(after.material.units).toBe(before.material.units);
  const removed = before.material.prominentUnits - after.material.prominentUnits;
  expect(removed).toBeGreaterThan(0);
  expect(after.methods.plus.confusion[0][1]).toBe(removed);
});

test("the labels of an --out-dir are known as ours too", async () => {
  const [audioDir, outDir] = [copyOfCorpus(), scratchFolder()];
  await annotate([audioDir], { outDir, jobs: 1 });
  await expect(train([outDir], { reference, audioDir })).rejects.toThrow(/unchanged/);
});
