import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run3pro } from "../support/environment.js";
import { detect, eaf, edit, folderWith, GRID, snapshot, tiersIn, WAV } from "./support.js";

const WORDS = (await tiersIn(GRID.copyOf)).words.map(({ label }) => label);
const TEXT = WORDS.join(" ");
const SUBTITLES = `1\n00:00:00,000 --> 00:00:09,000\n${TEXT}\n`;

const align = (cwd, text) => run3pro(["align", ...text.split(" ")], { cwd });
const wordsIn = async (...path) => (await tiersIn(...path)).words.map(({ label }) => label);

test.each(
  [
    [{ "a.wav": WAV, "a.txt": TEXT }, "a.wav", "a.prominence.TextGrid"],
    [{ "a.wav": WAV, "A.LAB": TEXT, "README.txt": "About" }, ".", "a.prominence.TextGrid"],
    [{ "a.wav": WAV, "a.wav.txt": TEXT }, "a.wav.txt", "a.wav.prominence.TextGrid"],
    [{ "a.wav": WAV, "said.md": TEXT, "a.txt": "Other words" }, "a.wav --transcript said.md", "a.prominence.TextGrid"],
    [{ "wav/x/a.wav": WAV, "txt/x/a.txt": TEXT }, ".", "wav/x/a.prominence.TextGrid"],
    [{ "wav/a.wav": WAV, "txt/a.txt": TEXT }, "txt --audio-dir wav --out-dir out", "out/a.TextGrid"],
  ].map(([files, ...rest]) => [...rest, files]),
)("detect %s finds the transcript, and writes %s", async (text, result, files) => {
  const folder = folderWith(files);
  expect(await detect(folder, text)).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining("Note") });
  expect(await wordsIn(folder, result)).toEqual(WORDS);
  expect((await detect(folder, text)).stderr).toContain("up to date");
});

test("an annotation without text takes the words of the transcript beside it", async () => {
  const folder = folderWith({ "a.wav": WAV, "a.txt": TEXT, "a.eaf": eaf([]).replace('"words"', '"notes"') });
  expect((await detect(folder, "a.eaf --in-place")).exitCode).toBe(0);
  expect(Object.keys(await tiersIn(folder, "a.eaf"))).toEqual(["notes", "words", "prominence"]);
});

test.each([
  [{ "a.TextGrid": GRID, "a.txt": TEXT }, /\.txt file is not used, as the annotation has the text/],
  [{ "a.srt": SUBTITLES, "a.txt": TEXT }, /\.txt file is not used, as its \.srt file is/],
  [{ "a.json": '{"recorder": "H4"}' }, /\.json file is not used/],
  [{ "a_transcript.txt": TEXT }, /Not used: a_transcript.txt/],
])("a transcript that is not used is named, with the reason (%#)", async (files, note) => {
  const { exitCode, stderr } = await detect(folderWith({ "a.wav": WAV, ...files }), "a.wav");
  expect(stderr).toMatch(note);
  expect(exitCode).toBe(0);
});

test("--decoding window gives the result of the audio alone", async () => {
  const [alone, withText] = [folderWith({ "a.wav": WAV }), folderWith({ "a.wav": WAV, "a.txt": TEXT })];
  for (const folder of [alone, withText]) await detect(folder, "a.wav --decoding window");
  expect(snapshot(withText)).toEqual({ ...snapshot(alone), "a.txt": TEXT });
});

test("align adds the words alone, and detect marks them as they were corrected", async () => {
  const folder = folderWith({ "a.wav": WAV, "a.txt": TEXT, "b.wav": WAV });
  expect(await align(folder, ".")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/b.wav: There is no text/),
  });
  expect(Object.keys(await tiersIn(folder, "a.aligned.TextGrid"))).toEqual(["words"]);
  edit(join(folder, "a.aligned.TextGrid"), (text) => text.replace(`"${WORDS[1]}"`, `"${WORDS[1]}e"`));
  expect((await align(folder, "a.wav")).stderr).toContain("--replace");
  expect((await align(folder, "a.wav --skip-existing")).exitCode).toBe(0);
  expect((await detect(folder, "a.wav")).exitCode).toBe(0);
  expect(await wordsIn(folder, "a.aligned.prominence.TextGrid")).toEqual(WORDS.with(1, `${WORDS[1]}e`));
});

test("--skip-existing tabulates aligned words as they were corrected", async () => {
  const folder = folderWith({ "a.wav": WAV, "a.txt": TEXT });
  await detect(folder, "a.wav");
  edit(join(folder, "a.prominence.TextGrid"), (text) => text.replace(`"${WORDS[1]}"`, `"${WORDS[1]}e"`));
  await detect(folder, "a.wav --skip-existing --table t.json");
  expect(JSON.parse(readFileSync(join(folder, "t.json"), "utf8"))[1].label).toBe(`${WORDS[1]}e`);
});

test("align leaves timed words alone, and copies them only to complete an --out-dir", async () => {
  const folder = folderWith({ "a.wav": WAV, "a.TextGrid": GRID });
  expect((await align(folder, "a.wav")).stderr).toContain("already has the tier");
  for (const _ of [1, 2]) expect((await align(folder, "a.wav --out-dir out")).exitCode).toBe(0);
  const { "out/3pro-settings.json": _, ...files } = snapshot(folder);
  expect(files).toEqual({ "a.TextGrid": files["a.TextGrid"], "out/a.TextGrid": files["a.TextGrid"] });
});

test.each([
  ["runs on", [{ start: 0, end: 30, text: TEXT }]],
  [
    "is made up",
    [
      { start: 0, end: 4.6, text: TEXT },
      { start: 30, end: 32, text: "Thank you." },
    ],
  ],
])("a recogniser's last segment that %s beyond the sound is no sign of a cut recording", async (_, segments) => {
  const folder = folderWith({ "a.wav": WAV, "a.json": JSON.stringify({ segments }) });
  expect((await detect(folder, "a.wav")).exitCode).toBe(0);
  expect(await wordsIn(folder, "a.prominence.TextGrid")).toEqual(WORDS);
});

test("a recording that is named without the folder of its annotation says so", async () => {
  const folder = folderWith({ "wav/a.wav": WAV, "TextGrid/a.TextGrid": GRID });
  expect((await detect(folder, "wav --show")).stderr).toContain("in the folder TextGrid is not used");
  expect((await detect(folder, "wav TextGrid --show")).stderr).not.toContain("Note");
});

test("a result keeps its words as units when the run is repeated without its --transcript", async () => {
  const folder = folderWith({ "a.wav": WAV, "said.md": TEXT });
  await detect(folder, "a.wav --transcript said.md");
  expect((await detect(folder, "a.wav --replace")).stderr).toContain("up to date");
  await detect(folder, "a.wav --skip-existing --table t.json");
  expect(JSON.parse(readFileSync(join(folder, "t.json"), "utf8")).map(({ label }) => label)).toEqual(WORDS);
});
