import { chmodSync, lstatSync, readFileSync, renameSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { eafText } from "../annotation/support.js";
import { wav } from "../audio/support.js";
import { COMMAND, FIXTURES, run3pro, scratchFolder, testWith } from "../support/environment.js";
import {
  detect,
  eaf,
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

describe("a result", () => {
  test("goes beside the input with the old tiers, is cited, and is up to date the second time", async () => {
    const folder = folderWith(PAIR);
    const first = await detect(folder, "a.wav --score-tier");
    expect(first).toMatchObject({ exitCode: 0, stdout: "" });
    expect(first.stderr).toMatch(/Wrote a.prominence.TextGrid.*\n3PRO \d.*method plus; model built-in/);
    const { prominence, "prominence-score": scores, ...old } = await tiersIn(folder, "a.prominence.TextGrid");
    expect(old).toEqual(await tiersIn(folder, "a.TextGrid"));
    expect(prominence.length).toBeGreaterThan(0);
    expect(scores.length).toBe(old.words.length);

    const { ino } = statSync(join(folder, "a.prominence.TextGrid"));
    const second = await detect(folder, "a.wav --score-tier --table -");
    expect(second).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("up to date") });
    expect(second.stdout.split("\n").length).toBe(1 + old.words.length);
    expect(statSync(join(folder, "a.prominence.TextGrid")).ino).toBe(ino);
  });

  test("that was corrected stays, and --replace keeps its other tiers even so", async () => {
    const folder = folderWith(PAIR);
    const path = join(folder, "a.prominence.TextGrid");
    await detect(folder, ".");
    const fresh = await tiersIn(path);
    edit(path, unmarkOne);
    edit(join(folder, "a.TextGrid"), withoutLastTier);
    const before = snapshot(folder);
    expect(await detect(folder, ".")).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/a.prominence.*--replace/),
    });
    expect((await detect(folder, ". --skip-existing")).exitCode).toBe(0);
    expect(snapshot(folder)).toEqual(before);

    expect((await detect(folder, ". --replace")).exitCode).toBe(0);
    expect(await tiersIn(path)).toEqual(fresh);
  });

  test("of audio alone gains the words, once they are aligned and --replace is given", async () => {
    const folder = folderWith({ "a.wav": WAV });
    await detect(folder, ".");
    writeFileSync(join(folder, "a.TextGrid"), readFileSync(GRID.copyOf));
    expect((await detect(folder, ".")).exitCode).toBe(1);
    expect((await detect(folder, ". --replace")).exitCode).toBe(0);
    expect(await tiersIn(folder, "a.prominence.TextGrid")).toMatchObject(await tiersIn(GRID.copyOf));
  });

  test("written in place keeps the file's permissions and a link to it", async () => {
    const folder = folderWith({ "a.wav": WAV, "store/real.TextGrid": GRID });
    chmodSync(join(folder, "store/real.TextGrid"), 0o660);
    symlinkSync("store/real.TextGrid", join(folder, "a.TextGrid"));
    expect((await detect(folder, "a.wav --in-place")).exitCode).toBe(0);
    expect(lstatSync(join(folder, "a.TextGrid")).isSymbolicLink()).toBe(true);
    expect(statSync(join(folder, "store/real.TextGrid")).mode & 0o777).toBe(0o660);
    expect(await tiersIn(folder, "store/real.TextGrid")).toHaveProperty("prominence");
  });

  test("in --out-dir keeps names and subfolders, with settings that a failed run leaves true", async () => {
    const folder = folderWith({ "x/a.WAV": WAV, "x/a.textgrid": GRID, "b.wav": WAV });
    for (const _ of [1, 2]) expect((await detect(folder, ". --out-dir out")).exitCode).toBe(0);
    const before = snapshot(join(folder, "out"));
    expect(Object.keys(before)).toEqual(["3pro-settings.json", "b.TextGrid", "x/a.textgrid"]);
    expect(JSON.parse(before["3pro-settings.json"])).toMatchObject({ method: "plus", model: "built-in" });
    expect((await detect(folder, ". --out-dir out --threshold 0")).exitCode).toBe(1);
    expect(snapshot(join(folder, "out"))).toEqual(before);

    await detect(folder, ". --out-dir out --threshold 0 --output-tier all --skip-existing");
    expect(await tiersIn(folder, "out/b.TextGrid")).toHaveProperty("all");
    expect(JSON.parse(snapshot(folder)["out/3pro-settings.json"])).toMatchObject({
      options: { threshold: 0 },
      earlierRuns: [expect.stringContaining("threshold 0.5")],
    });
  });

  test("never takes the place of a namesake's", async () => {
    const folder = folderWith({
      "x/a.wav": WAV,
      "y/a.wav": WAV,
      "z/a.eaf": eaf([]),
      "z/a.wav": WAV,
      "z/a.TextGrid": GRID,
    });
    expect((await detect(folder, "x y --out-dir out")).exitCode).toBe(0);
    expect(Object.keys(snapshot(join(folder, "out")))).toEqual(["3pro-settings.json", "x/a.TextGrid", "y/a.TextGrid"]);
    expect(await detect(folder, "z --format eaf")).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("also be that of"),
    });
  });
});

describe("an EAF", () => {
  test("with a TIME_ORIGIN gets the TextGrid's decisions, on its own clock", async () => {
    const folder = folderWith({ ...PAIR, "b.eaf": await shiftedEaf("./a.wav") });
    await detect(folder, ". --table t.json");
    const rows = JSON.parse(snapshot(folder)["t.json"]);
    const [ofGrid, ofEaf] = ["a.TextGrid", "b.eaf"].map((name) => rows.filter(({ file }) => file === name));
    expect(ofEaf.length).toBeGreaterThan(3);
    expect(ofEaf).toMatchObject(
      ofGrid.map(({ prominent, peak }) => ({ prominent, peak: expect.closeTo(peak - 0.1, 1) })),
    );
  });

  test("that is copied or created still finds its media after the whole folder has moved", async () => {
    const folder = folderWith({ "p/in/b.eaf": await shiftedEaf("../rec.wav"), "p/rec.wav": WAV, "p/in/c.wav": WAV });
    expect((await detect(folder, "p/in --out-dir p/out/deep --format eaf")).exitCode).toBe(0);
    renameSync(join(folder, "p"), join(folder, "moved"));
    expect(await detect(folder, "moved/out/deep --in-place")).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining("2 already up to date"),
    });
  });

  test("turned into a TextGrid moves onto the recording's clock, and either way is up to date the second time", async () => {
    const folder = folderWith({ ...PAIR, "b.eaf": await shiftedEaf("./a.wav") });
    for (const text of ["b.eaf --format textgrid --score-tier", "a.TextGrid --format eaf --score-tier"]) {
      await detect(folder, text);
      expect(await detect(folder, text)).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("up to date") });
    }
    const marks = async (name) => (await tiersIn(folder, name)).prominence.map(({ start }) => start.toFixed(3));
    expect(await marks("b.prominence.TextGrid")).toEqual(await marks("a.prominence.eaf"));
  });
});

describe("the table", () => {
  test("has the fixed columns, then the cues of every input, with text that no spreadsheet runs", async () => {
    const folder = folderWith({ ...PAIR, "b.wav": WAV });
    const { words } = await tiersIn(folder, "a.TextGrid");
    edit(join(folder, "a.TextGrid"), (text) => text.replace(`"${words[0].label}"`, '"=SUM(1,""x"")"'));
    const { stdout } = await detect(folder, ". --table - --levels 3");
    const [header, first] = stdout.split("\n");
    expect(header).toMatch(/^file,tier,utterance,start,end,label,peak,score,prominent,\w+.*level/);
    expect(first).toContain(`,"'=SUM(1,""x"")",`);

    await detect(folder, ". --table t.tsv --levels 3");
    const cells = snapshot(folder)
      ["t.tsv"].split("\n")
      .slice(0, -1)
      .map((line) => line.split("\t"));
    expect(new Set(cells.map((row) => row.length))).toEqual(new Set([header.split(",").length]));
    await detect(folder, ". --table t.json --levels 3");
    expect(JSON.parse(snapshot(folder)["t.json"])[0]).toMatchObject({ label: '=SUM(1,"x")', start: words[0].start });
  });

  test("stays complete under --skip-existing", async () => {
    const folder = folderWith(PAIR);
    const { stdout } = await detect(folder, ". --table -");
    expect(await detect(folder, ". --table - --skip-existing")).toMatchObject({
      stdout,
      stderr: expect.stringContaining("Skipped"),
    });
  });
});

test("--show prints the words with the prominent ones picked out, and writes nothing", async () => {
  const folder = folderWith(PAIR);
  const { stdout } = await detect(folder, "a.wav --show");
  const { words } = await tiersIn(GRID.copyOf);
  expect(stdout).toMatch(/\*\w+\*/);
  expect(stdout.replace(/^.* s {2}|\*/gm, "").split(/\s/)).toEqual(words.map(({ label }) => label));
  expect(Object.keys(snapshot(folder))).toEqual(["a.TextGrid"]);
});

testWith("script")("a terminal is shown the words of a single input unasked", async () => {
  const { stdout } = await execa("script", ["-qec", '"$NODE" "$COMMAND" detect a.wav', "/dev/null"], {
    cwd: folderWith(PAIR),
    env: { NODE: process.execPath, COMMAND },
    stdin: "ignore",
  });
  expect(stdout).toMatch(/\*\w+\*[\s\S]*Wrote a.prominence.TextGrid/);
});

test("bad inputs are named with their causes and stop nothing else", async () => {
  const bad = {
    "b.wav": wav(new Int16Array(0)),
    "c.TextGrid": GRID,
    "d.wav": WAV,
    "d.TextGrid": "rubbish",
    "e.wav": "text",
  };
  const folder = folderWith({
    ...PAIR,
    ...bad,
    "f.wav": wav(new Int16Array(320)),
    "g.wav": wav(new Int16Array(16000)),
  });
  const { exitCode, stderr } = await detect(folder, ". missing.wav --table t.csv");
  expect(exitCode).toBe(1);
  for (const cause of [
    /b.wav.*no samples/,
    /c.TextGrid.*--audio/,
    /Failed: d.TextGrid/,
    /e.wav is not/,
    /missing.wav.*no such/,
  ]) {
    expect(stderr).toMatch(cause);
  }
  expect(stderr).toContain("8 inputs: 3 done, 0 skipped, 5 failed.");
  expect(stderr + snapshot(folder)["t.csv"]).not.toMatch(/NaN|\n\s+at /);
});

test("a folder is the same with or without its final slash, and one with no input fails", async () => {
  const folder = folderWith({ "x/a.wav": WAV, "empty/notes.txt": "" });
  expect((await detect(folder, "x --table -")).stdout).toBe((await detect(folder, "x/ --table -")).stdout);
  expect((await detect(folder, "empty")).exitCode).toBe(1);
});

test.each([
  "a.wav --in-place --out-dir out",
  "a.wav --in-place --format eaf",
  "b.wav --in-place",
  "a.wav --replace --skip-existing",
  "a.wav --show --in-place",
  "a.wav --out-dir .",
  "a.wav --table t.xlsx",
  "a.wav --shard 0/2",
  "a.wav --shard 3/2",
  "a.wav --audio b.wav",
  "a.TextGrid --audio b.wav --audio-dir .",
  ". --pitch a.Pitch",
  "a.wav --lambda 1",
])("detect %s is a wrong command line, and writes nothing", async (text) => {
  const folder = folderWith({ ...PAIR, "b.wav": WAV });
  const before = snapshot(folder);
  expect(await detect(folder, text)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/^3pro: .*$/) });
  expect(snapshot(folder)).toEqual(before);
});

describe("features", () => {
  const example = join(FIXTURES, "example.wav");

  test("gives a frame every 10 ms on standard output", async () => {
    const [header, ...lines] = (await run3pro(["features", example])).stdout.split("\n");
    const rows = lines.map((line) => line.split(",").map(Number));
    expect(header).toBe("time,f0,energy,tilt,surprisal");
    expect(rows.every((row, i) => row.every(Number.isFinite) && Math.abs(row[0] - i / 100) < 1e-6)).toBe(true);
    expect(rows.filter((row) => row[1] > 60).length).toBeGreaterThan(rows.length / 4);
  });

  test("takes the user's pitch, which is on the recording's clock", async () => {
    const folder = folderWith({ "a.wav": WAV, "b.eaf": await shiftedEaf("./a.wav") });
    writeFileSync(join(folder, "p"), 'File type = "ooTextFile"\nObject class = "PitchTier"\n0 3 2\n0.99 100\n1 300\n');
    await run3pro(["features", "b.eaf", "--pitch", "p", "--table", "t.json"], { cwd: folder });
    const voiced = JSON.parse(readFileSync(join(folder, "t.json"), "utf8")).filter(({ f0 }) => f0 > 0);
    expect(voiced.length).toBeGreaterThan(50);
    expect(voiced.map(({ f0 }) => f0)).toEqual(voiced.map(({ time }) => (time < 0.895 ? 100 : 300)));
  });

  test("gives a paper's features for each word", async () => {
    const [header, ...rows] = (await run3pro(["features", example, "--features", "kakouros"])).stdout.split("\n");
    expect(header).toMatch(/^file,tier,utterance,start,end,label,word,/);
    expect(rows.length).toBe((await tiersIn(FIXTURES, "example.TextGrid")).words.length);
  });
});

describe("an EAF's sound files", () => {
  const link = (name, origin = 0) =>
    `<MEDIA_DESCRIPTOR MEDIA_URL="${name}" MIME_TYPE="audio/x-wav" TIME_ORIGIN="${origin}"/>`;
  const speaker = async (name, file, shift = 0) => ({
    name: `words@${name}`,
    participant: name,
    spans: (await tiersIn(FIXTURES, `corpus/${file}.TextGrid`)).words.map(({ start, end, label }) => [
      Math.round(1000 * start) + shift,
      Math.round(1000 * end) + shift,
      label,
    ]),
  });
  const rowsOf = async (folder, name) => {
    const { exitCode, stderr } = await detect(folder, `${name} --show --table t.json`);
    expect(exitCode, stderr).toBe(0);
    return { rows: JSON.parse(readFileSync(join(folder, "t.json"), "utf8")), stderr };
  };

  test("each serve the speaker whose microphone they are, at their own offset", async () => {
    const [anna, ben] = [await speaker("A", "anna_1"), await speaker("B", "ben_2", -50)];
    const folder = folderWith({
      "anna.wav": WAV,
      "ben.wav": { copyOf: join(FIXTURES, "corpus/ben_2.wav") },
      "both.eaf": eafText([anna, ben], { header: link("anna.wav") + link("ben.wav", 50) }),
      "a.eaf": eafText([anna], { header: link("anna.wav") }),
      "b.eaf": eafText([ben], { header: link("ben.wav", 50) }),
    });
    const [both, a, b] = [
      await rowsOf(folder, "both.eaf"),
      await rowsOf(folder, "a.eaf"),
      await rowsOf(folder, "b.eaf"),
    ];
    expect(both.rows.map(({ score }) => score)).toEqual([...a.rows, ...b.rows].map(({ score }) => score));
    expect(both.stderr).toContain('Tier "words@B" is analysed on the linked ben.wav');
  });

  test("may be missing or unreadable after the first, which is noted", async () => {
    const header = link("anna.wav") + link("gone.wav") + link("empty.wav");
    const files = { "anna.wav": WAV, "empty.wav": "", "a.eaf": eafText([await speaker("A", "anna_1")], { header }) };
    const { stderr } = await rowsOf(folderWith(files), "a.eaf");
    expect(stderr).toContain("gone.wav was not found");
    expect(stderr).toContain("empty.wav is left out");
  });

  test("give no units from before the TIME_ORIGIN", async () => {
    const folder = folderWith({ "anna.wav": WAV, "a.eaf": eafText([], { header: link("anna.wav", 1000) }) });
    expect((await rowsOf(folder, "a.eaf")).rows[0].start).toBeGreaterThanOrEqual(0);
  });
});

test("--replace names the score and accent tiers that it leaves as they were", async () => {
  const cwd = scratchFolder();
  const detect = (...args) =>
    run3pro(["detect", join(FIXTURES, "example.wav"), "--out-dir", "marked", ...args], { cwd });
  await detect("--score-tier", "--accent-tier");
  const { stderr } = await detect("--threshold", "0.001", "--replace", "--score-tier");
  expect(stderr.match(/Tier .*/g)).toEqual([
    'Tier "accents" is still that of an earlier run. Add --accent-tier to replace it too.',
  ]);
});
