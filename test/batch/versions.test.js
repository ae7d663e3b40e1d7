/** A second run meets a result, an input or a stranger's file that has changed since the first. */
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FIXTURES } from "../support/environment.js";
import {
  detect,
  edit,
  folderWith,
  GRID,
  PAIR,
  shiftedEaf,
  snapshot,
  tiersIn,
  unmarkOne,
  WAV,
  withoutLastTier,
} from "./support.js";

const OTHER = (extension) => ({ copyOf: join(FIXTURES, `corpus/ben_2${extension}`) });

async function expectRefusal(folder, text, message) {
  const before = snapshot(folder);
  const { exitCode, stderr } = await detect(folder, text);
  expect(stderr).toMatch(message);
  expect(exitCode).not.toBe(0);
  expect(snapshot(folder)).toEqual(before);
}

describe("after the input was edited", () => {
  test.each([
    ["a.TextGrid", "textgrid"],
    ["a.TextGrid", "eaf"],
    ["b.eaf", "textgrid"],
    ["b.eaf", "eaf"],
  ])("a changed word in %s is named, whatever is asked of its %s result", async (name, format) => {
    const folder = folderWith({ ...PAIR, "b.eaf": await shiftedEaf("./a.wav") });
    const command = `${name} --format ${format}`;
    await detect(folder, command);
    const { label } = (await tiersIn(folder, name)).words[1];
    edit(join(folder, name), (text) => text.replace(new RegExp(`(?<=[">])${label}(?=["<])`), `${label}e`));
    for (const option of ["", " --replace", " --skip-existing"]) {
      await expectRefusal(folder, command + option, /prominence.*differs from the input in "words"/);
    }
  });

  test("a new tier reaches a TextGrid result, whose corrections stay", async () => {
    const folder = folderWith(PAIR);
    edit(join(folder, "a.TextGrid"), withoutLastTier);
    await detect(folder, ".");
    edit(join(folder, "a.prominence.TextGrid"), unmarkOne);
    const { prominence } = await tiersIn(folder, "a.prominence.TextGrid");
    copyFileSync(GRID.copyOf, join(folder, "a.TextGrid"));
    expect((await detect(folder, ". --output-tier second")).exitCode).toBe(0);
    expect(await tiersIn(folder, "a.prominence.TextGrid")).toMatchObject({
      ...(await tiersIn(GRID.copyOf)),
      prominence,
    });
  });

  test("a renamed tier is not put beside its old version", async () => {
    const folder = folderWith(PAIR);
    await detect(folder, ".");
    edit(join(folder, "a.TextGrid"), (text) => text.replace('"words"', '"mots"'));
    await expectRefusal(folder, ". --replace", /whose "mots" it lacks/);
  });
});

describe("in an --out-dir", () => {
  test.each([
    ["with its annotation", { "y/a.TextGrid": OTHER(".TextGrid") }, ""],
    ["alone", {}, ""],
    ["alone, as an EAF", {}, " --format eaf"],
  ])("the result of a namesake is neither replaced nor taken for that of a recording %s", async (_, files, format) => {
    const folder = folderWith({ "x/a.wav": WAV, "y/a.wav": OTHER(".wav"), ...files });
    await detect(folder, `x --out-dir out${format}`);
    for (const option of ["--replace", "--skip-existing"]) {
      await expectRefusal(folder, `y --out-dir out ${option}${format}`, /out.a\.\w+ exists, and is no result of this/);
    }
  });

  test("the user's own annotation and settings stay", async () => {
    const folder = folderWith({ "a.wav": WAV, "x/a.TextGrid": GRID, "y/3pro-settings.json": '{"threshold": 1}' });
    await expectRefusal(folder, "a.wav --out-dir x", /x.a.TextGrid exists/);
    await expectRefusal(folder, "a.wav --out-dir y", /3pro-settings.json exists/);
  });

  test("the settings name the model without its folder", async () => {
    const model = join(FIXTURES, "../test/detection/stored/v1-plus.json");
    const folder = folderWith({ ...PAIR, "jane/m.json": { copyOf: model } });
    expect((await detect(folder, "a.wav --out-dir out --model jane/m.json")).exitCode).toBe(0);
    expect(Object.values(snapshot(join(folder, "out"))).join()).not.toContain("jane");
  });
});

test("runs on one file at the same time all leave their tier, and their citation", async () => {
  const folder = folderWith(PAIR);
  const names = ["one", "two", "three"];
  for (const [place, result] of [
    ["--in-place", "a.TextGrid"],
    ["--out-dir out", "out/a.TextGrid"],
  ]) {
    copyFileSync(GRID.copyOf, join(folder, "a.TextGrid"));
    const runs = names.map((name, i) =>
      detect(folder, `a.TextGrid ${place} --output-tier ${name} --threshold 0.${i + 3}`),
    );
    expect((await Promise.all(runs)).map(({ exitCode }) => exitCode)).toEqual([0, 0, 0]);
    expect(Object.keys(await tiersIn(folder, result))).toEqual(expect.arrayContaining(names));
  }
  expect(JSON.parse(snapshot(folder)["out/3pro-settings.json"]).earlierRuns.length).toBe(2);
});

test("--in-place refuses an EAF that ELAN has locked, and writes into a TextGrid called .txt", async () => {
  const folder = folderWith({ "a.wav": WAV, "a.txt": GRID, "b.eaf": await shiftedEaf("./a.wav"), "~b.eaf.lock": "" });
  await expectRefusal(folder, "b.eaf --in-place", "open in ELAN");
  expect((await detect(folder, "a.wav --in-place")).exitCode).toBe(0);
  expect(await tiersIn(folder, "a.txt")).toHaveProperty("prominence");
});

test.each(["a.TextGrid", "b.eaf --format textgrid"])(
  "--skip-existing tabulates the corrected labels of %s",
  async (input) => {
    const folder = folderWith({ ...PAIR, "b.eaf": await shiftedEaf("./a.wav") });
    const rowsAfter = async (options) => {
      expect((await detect(folder, `${input} --table t.json${options}`)).exitCode).toBe(0);
      return JSON.parse(readFileSync(join(folder, "t.json"), "utf8"));
    };
    const first = await rowsAfter("");
    const result = join(folder, `${input[0]}.prominence.TextGrid`);
    writeFileSync(result, unmarkOne(readFileSync(result, "utf8")));
    const corrected = first.findLast(({ prominent }) => prominent);
    expect(await rowsAfter(" --skip-existing")).toEqual(
      first.map((row) => (row === corrected ? { ...row, prominent: 0 } : row)),
    );
  },
);
