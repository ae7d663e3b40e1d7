import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { relabel } from "../../src/report/corrections/relabel.js";
import { gridText, readGrid, SEEDED, tierNamed, triples } from "../annotation/support.js";
import { run3pro, scratchFolder } from "../support/environment.js";
import { exampleWith, grid, intervals, marking, word, words, wordsMarkedIn } from "./support.js";

const correction = (text, label) => ({
  tier: "prominence",
  start: word(text).start,
  end: word(text).end,
  word: text,
  label,
});
const withMarks = (labels) => [
  ["words", intervals],
  ["prominence", marking(labels)],
];
const markedIn = async (...path) => wordsMarkedIn(await readGrid(readFileSync(join(...path))));

function apply(cwd, recordings, details = {}) {
  const saved = { format: "3pro-corrections", version: 1, citation: "", settings: {}, recordings, ...details };
  writeFileSync(join(cwd, "saved.json"), JSON.stringify(saved));
  return run3pro(["apply", "saved.json"], { cwd });
}

test("corrections change their own words and no other, whether or not the tier has its blank intervals", async () => {
  const unique = words.map(({ label }) => label).filter((label) => label !== "to");
  const relabels = async (before, added, removed, isMerged) => {
    const runs = marking(before).filter(([, , label], i, all) => !isMerged || label || all[i - 1]?.[2] !== "");
    const tier = runs.map(([start, , label], i) => [start, runs[i + 1]?.[0] ?? grid.end, label]);
    const document = await readGrid(
      gridText(
        [
          ["words", intervals],
          ["prominence", tier],
        ],
        { end: grid.end },
      ),
    );
    const corrections = [
      ...added.filter((text) => !removed.includes(text)).map((text) => correction(text, "P")),
      ...removed.map((text) => correction(text, "")),
    ];
    const { bytes, misfits } = await relabel(document, corrections);
    const result = await readGrid(bytes);
    const expected = unique.filter((text) => [...before, ...added].includes(text) && !removed.includes(text));
    expect([wordsMarkedIn(result), misfits]).toEqual([expected, []]);
    expect(triples(tierNamed(result, "words").annotations)).toEqual(intervals);
  };
  const some = fc.subarray(unique);
  await fc.assert(fc.asyncProperty(some, some, some, fc.boolean(), relabels), SEEDED);
});

test("labels that were corrected meanwhile are kept, and applying twice changes nothing", async () => {
  const cwd = exampleWith(withMarks(["yellow", "walk"]));
  const recordings = [{ file: "talk.TextGrid", corrections: [correction("yellow", ""), correction("rode", "P")] }];
  expect((await apply(cwd, recordings)).stderr).toBe("Wrote 2 corrections into talk.TextGrid.");
  expect(await markedIn(cwd, "talk.TextGrid")).toEqual(["rode", "walk"]);
  expect((await apply(cwd, recordings)).stderr).toContain("already has");
});

test("a word that is no longer there is left alone and named", async () => {
  const cwd = exampleWith(withMarks([]));
  const corrections = [{ ...correction("yellow", "P"), word: "green" }, correction("rode", "P")];
  const { exitCode, stderr } = await apply(cwd, [{ file: "talk.TextGrid", corrections }]);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('"green" at 0.79 s')]);
  expect(await markedIn(cwd, "talk.TextGrid")).toEqual(["rode"]);
});

test("namesakes are told apart by their folders, and a doubtful or absent one is an error", async () => {
  const cwd = scratchFolder();
  for (const name of ["anna", "hanna"]) {
    mkdirSync(join(cwd, name));
    exampleWith(withMarks([]), "talk", join(cwd, name));
  }
  const files = ["anna/talk.TextGrid", "talk.TextGrid", "../other.TextGrid"];
  const { stderr } = await apply(
    cwd,
    files.map((file) => ({ file, corrections: [correction("rode", "P")] })),
  );
  expect(stderr).toMatch(/could be any of.*not among the inputs/s);
  expect([await markedIn(cwd, "anna/talk.TextGrid"), await markedIn(cwd, "hanna/talk.TextGrid")]).toEqual([
    ["rode"],
    [],
  ]);
});

test("no result is made with another version or model than the page's", async () => {
  const cwd = exampleWith([["words", intervals]]);
  const recordings = [{ file: "talk.TextGrid", corrections: [correction("rode", "P")] }];
  expect((await apply(cwd, recordings, { citation: "3PRO 9.0" })).stderr).toMatch(/3PRO 9.0. Run 3pro detect first/);
  expect((await apply(cwd, recordings, { settings: { model: "mine.json" } })).stderr).toContain("--model mine.json");
  expect(readdirSync(cwd).sort()).toEqual(["saved.json", "talk.TextGrid", "talk.wav"]);
});

test.each(["", "{}", "File type = ooTextFile"])("a file that holds %j is refused by name", async (content) => {
  const cwd = exampleWith(withMarks([]));
  writeFileSync(join(cwd, "saved.json"), content);
  const { exitCode, stderr } = await run3pro(["apply", "saved.json"], { cwd });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("saved.json holds no corrections")]);
});

test("a tier that was labelled with 1 and 0 gets a 1, since a P would make the others weak", async () => {
  const tier = marking(["yellow"]).map(([start, end, label]) => [start, end, label ? "1" : "0"]);
  const document = await readGrid(
    gridText(
      [
        ["words", intervals],
        ["prominence", tier],
      ],
      { end: grid.end },
    ),
  );
  const { annotations } = tierNamed(
    await readGrid((await relabel(document, [correction("rode", "P")])).bytes),
    "prominence",
  );
  expect(annotations.filter(({ label }) => label !== "0").map(({ label }) => label)).toEqual(["1", "1"]);
});
