import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run3pro } from "../support/environment.js";
import { corpusFiles, detect, edit, folderWith, GRID, PAIR, snapshot, tiersIn, unmarkOne, WAV } from "./support.js";

const table = (cwd, text) => run3pro(["table", ...text.split(" ")], { cwd });
const rowsIn = (folder, name) => JSON.parse(readFileSync(join(folder, name), "utf8")).map(({ file: _, ...row }) => row);

test("a result gives detect's rows with its corrected labels, and nothing else changes", async () => {
  const folder = folderWith(PAIR);
  await detect(folder, "a.wav --table first.json --column emphasis");
  edit(join(folder, "a.prominence.TextGrid"), unmarkOne);
  const before = snapshot(folder);
  const first = rowsIn(folder, "first.json");
  const corrected = first.findLast(({ prominent }) => prominent);
  for (const input of [".", "a.wav", "a.TextGrid", "a.prominence.TextGrid"]) {
    const run = await table(folder, `${input} --output now.json --column emphasis`);
    expect(run).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("In 1, the tier's label") });
    expect(rowsIn(folder, "now.json")).toEqual(
      first.map((row) => (row === corrected ? { ...row, prominent: 0 } : row)),
    );
  }
  expect(snapshot(folder)).toEqual({ ...before, "now.json": expect.any(String) });
});

test("the shards' results in an --out-dir are joined, under the options that they were made with", async () => {
  const folder = folderWith({ ...corpusFiles(4), "corpus/alone.wav": WAV });
  const options = "--threshold 0.2 --output-tier marks";
  await detect(folder, `corpus --show --table whole.json ${options}`);
  await Promise.all([1, 2].map((shard) => detect(folder, `corpus --out-dir out --shard ${shard}/2 ${options}`)));
  for (const inputs of ["out", "out --audio-dir corpus", "."]) {
    expect((await table(folder, `${inputs} --output joined.json`)).exitCode).toBe(0);
    expect(rowsIn(folder, "joined.json")).toEqual(rowsIn(folder, "whole.json"));
  }
});

test("an input without a result fails, and gets no rows", async () => {
  const folder = folderWith({ ...PAIR, "b.wav": WAV, "b.TextGrid": GRID, "c.wav": WAV });
  await detect(folder, "a.wav");
  const { exitCode, stdout, stderr } = await table(folder, ".");
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/b.TextGrid: It has no tier "prominence".*\n.*c.wav: It has no result/);
  expect(stdout.split("\n").length).toBe(1 + (await tiersIn(GRID.copyOf)).words.length);
});

test("a table with a column of the user's, or with another shard's rows, is not replaced", async () => {
  const folder = folderWith(corpusFiles(2));
  for (const _ of [1, 2]) expect((await detect(folder, "corpus --shard 1/2 --table t.csv")).exitCode).toBe(0);
  expect((await detect(folder, "corpus --shard 2/2 --table t.csv")).stderr).toContain("not this shard's table");
  edit(join(folder, "t.csv"), (text) => text.replace("\n", ",my notes\n"));
  expect((await table(folder, "corpus/part0 --output t.csv")).exitCode).toBe(2);
  expect((await table(folder, "corpus/part0 --output t.csv --replace")).exitCode).toBe(0);
});

test("the methods paragraph has the settings of the run and the share of corrected labels", async () => {
  const folder = folderWith(PAIR);
  await detect(folder, "a.wav --out-dir out --threshold 0.35");
  edit(join(folder, "out/a.TextGrid"), unmarkOne);
  const { exitCode, stdout } = await run3pro(["methods", "out"], { cwd: folder });
  const { words } = await tiersIn(GRID.copyOf);
  expect(exitCode).toBe(0);
  expect(stdout).toContain("0.35");
  expect(stdout).toContain(`${(100 / words.length).toFixed(1)}%`);
});

test("an annotation without our tier stands for its corrected result in a report and an evaluation", async () => {
  const cwd = folderWith(PAIR);
  await detect(cwd, "a.TextGrid");
  edit(join(cwd, "a.prominence.TextGrid"), unmarkOne);
  const { prominence } = await tiersIn(cwd, "a.prominence.TextGrid");
  const { stdout } = await run3pro(["evaluate", "a.TextGrid", "--reference", "prominence", "--json"], { cwd });
  expect(JSON.parse(stdout).material.prominentUnits).toBe(prominence.length);
  for (const name of ["a", "a.prominence"])
    await run3pro(["report", `${name}.TextGrid`, "--output", `${name}.html`], { cwd });
  const pages = snapshot(cwd);
  expect(pages["a.html"]).toEqual(pages["a.prominence.html"]);
});

test.each([
  ["an EAF", "--format eaf --threshold 0.35 --min-pause 0.2 --tier words --boundaries"],
  ["an EAF of the published method", "--format eaf --method 3pro --tracks energy,tilt"],
  ["a TextGrid with another threshold", "--threshold 0.05 --boundaries"],
])("%s is read with the options that it was made with", async (_, options) => {
  const cwd = folderWith(corpusFiles(6));
  await detect(cwd, `corpus --table first.json ${options}`);
  expect((await table(cwd, "corpus --output now.json")).stderr).toContain("In 0, the tier's label");
  const labelsIn = (name) =>
    rowsIn(cwd, name).map(({ label, prominent, detected, boundary }) => [label, prominent, detected, boundary > 0.5]);
  expect(labelsIn("now.json")).toEqual(labelsIn("first.json"));
});

test("many corrections are not taken for another setting", async () => {
  const cwd = folderWith(corpusFiles(6));
  await detect(cwd, "corpus");
  for (const name of Object.keys(snapshot(cwd))) if (name.includes("prominence")) edit(join(cwd, name), unmarkOne);
  expect((await table(cwd, "corpus")).stderr).toMatch(/^Wrote .* In 6, the tier's label/);
});

test("a result in an --out-dir finds the recording that lies in a folder parallel to its original", async () => {
  const cwd = folderWith({ "corpus/wav/a.wav": WAV, "corpus/grids/a.TextGrid": GRID });
  await detect(cwd, "corpus --out-dir out");
  expect(await table(cwd, "out")).toMatchObject({ exitCode: 0, stderr: expect.stringMatching(/^Wrote/) });
});

test("a result of the audio alone is read without a note on its missing words", async () => {
  const cwd = folderWith({ "a.wav": WAV });
  await detect(cwd, "a.wav");
  expect((await table(cwd, ".")).stderr).toMatch(/^Wrote/);
});
