import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import sax from "sax";
import { expect, test } from "vitest";
import { EXPORT_FORMATS } from "../src/export/formats.js";
import { eafText, gridText } from "./annotation/support.js";
import { detect, eaf, edit, folderWith, PAIR, snapshot, tiersIn, unmarkOne } from "./batch/support.js";
import { run3pro, testWith } from "./support/environment.js";

const exported = (cwd, text) => run3pro(["export", ...text.split(" ")], { cwd });

/** A TextGrid from tiers of [start, end, label]. */
const grid = (tiers) => gridText(Object.entries(tiers), { end: 20 });
const wordsOf = (text, from = 0) => text.split(" ").map((word, i) => [from + i / 2, from + (i + 1) / 2, word]);

test("the marks are those that the tier holds now, and no recording is needed", async () => {
  const folder = folderWith(PAIR);
  await detect(folder, "a.wav --out-dir x/out");
  edit(join(folder, "x/out/a.TextGrid"), unmarkOne);
  const { words, prominence } = await tiersIn(folder, "x/out/a.TextGrid");
  const marked = words.filter(({ start }) => prominence.some((mark) => mark.start === start));
  const { stdout, exitCode } = await exported(folder, "x/out");
  expect(exitCode).toBe(0);
  expect(stdout.match(/(?<=\*)\w+(?=\*)/g).map((word) => word.toLowerCase())).toEqual(
    marked.map(({ label }) => label.toLowerCase()),
  );
});

test("a sentence lends its case, punctuation and remarks, and one without words is kept", async () => {
  const tiers = {
    sentences: [
      [0, 2, '[laughs] A "red" car, Ann!'],
      [5, 7, "Nobody could align this."],
    ],
    words: wordsOf("a red car ann"),
    prominence: [
      [0, 0.5, "P"],
      [0.5, 1, "P"],
    ],
  };
  expect((await exported(folderWith({ "a.TextGrid": grid(tiers) }), ".")).stdout).toBe(
    '[laughs] *A* "*red*" car, Ann!\nNobody could align this.',
  );
});

test("a plain transcript beside the recording lends its lines, and is never written over", async () => {
  const tiers = { words: wordsOf("Yes I do Do you"), prominence: [[2, 2.5, "P"]] };
  const folder = folderWith({ "a.wav": "", "a.txt": "Yes, I do.\nDo you?\n", "a.prominence.TextGrid": grid(tiers) });
  expect((await exported(folder, "a.wav")).stdout).toBe("Yes, I do.\nDo *you*?");
  expect((await exported(folder, "a.wav --output a.txt --replace")).exitCode).toBe(2);
});

test("speakers take turns, and weak prominence differs from strong", async () => {
  const tiers = {
    "A - words": [...wordsOf("one two three"), ...wordsOf("seven eight nine", 8)],
    "B - words": wordsOf("four five six", 4),
    "A - prominence": [[0, 0.5, "p"]],
    "B - prominence": [[4, 4.5, "P"]],
  };
  const folder = folderWith({ "a.TextGrid": grid(tiers) });
  expect((await exported(folder, ".")).stdout).toBe("A: *one* two three\nB: **four** five six\nA: seven eight nine");
  expect((await exported(folder, ". --format vtt")).stdout).toContain(
    "00:00:04.000 --> 00:00:05.500\n<v B><b>four</b> five six\n",
  );
  expect((await exported(folder, ". --format ssml")).stdout).toContain(
    '<s><emphasis level="moderate">one</emphasis> two',
  );
});

testWith("ffmpeg")("subtitles of an EAF are on the recording's clock, as ffmpeg reads them", async () => {
  const words = wordsOf("R&amp;D is fun").map(([start, end, label]) => ({ start, end, label }));
  const marks = '<TIER LINGUISTIC_TYPE_REF="default" TIER_ID="prominence"/><LINGUISTIC_TYPE ';
  const folder = folderWith({
    "a.eaf": eaf([{ MEDIA_URL: "a.wav", TIME_ORIGIN: 3_600_250 }], words).replace("<LINGUISTIC_TYPE ", marks),
  });
  await exported(folder, "a.eaf --output out.vtt");
  const { stdout } = await execa("ffmpeg", ["-i", "out.vtt", "-f", "srt", "-"], { cwd: folder });
  expect(stdout.trim()).toBe("1\n01:00:00,250 --> 01:00:01,750\nR&D is fun");
});

test.each(["text", "ssml", "vtt"])("%s replaces its earlier self, but not the user's file", async (format) => {
  const folder = folderWith({ "x/a.TextGrid": grid({ words: wordsOf("one two three"), prominence: [] }) });
  for (const _ of [1, 2]) expect((await exported(folder, `x --format ${format} --out-dir out`)).exitCode).toBe(0);
  const [name] = Object.keys(snapshot(join(folder, "out")));
  writeFileSync(join(folder, "out", name), "mine");
  expect((await exported(folder, `x --format ${format} --out-dir out`)).stderr).toContain("--replace");
  expect(snapshot(join(folder, "out"))).toEqual({ [name]: "mine" });
});

test("an input without marks or without words is named, and stops no other", async () => {
  const words = wordsOf("one two three");
  const files = {
    "a.TextGrid": grid({ words }),
    "b.TextGrid": grid({ prominence: [] }),
    "c.TextGrid": grid({ words, prominence: [] }),
  };
  expect(await exported(folderWith(files), ".")).toMatchObject({
    exitCode: 1,
    stdout: "one two three",
    stderr: expect.stringMatching(/a.TextGrid.*no tier "prominence".*\n.*b.TextGrid.*no timed words/),
  });
});

test("any label stays text in SSML and in WebVTT", () => {
  const piece = fc.constantFrom("<", ">", "&", "-->", "\n\n", "</emphasis>", "&amp;", "]]>", "\0", '"', "é", "x");
  const label = fc.array(piece).map((pieces) => `a${pieces.join("")}z`);
  const property = fc.property(label, (text) => {
    const lines = [{ start: 0, end: 1, speaker: text, words: [{ label: text, level: 2, before: text, after: "" }] }];
    const seen = { tags: [], text: "" };
    const parser = Object.assign(sax.parser(true), {
      onopentag: ({ name }) => seen.tags.push(name),
      ontext: (part) => (seen.text += part),
    });
    parser.write(EXPORT_FORMATS.ssml.print([{ lines }], {})).close();
    expect(seen.tags).toEqual(["speak", "p", "s", "emphasis"]);
    expect(seen.text.trim()).toBe((text + text).replace(/\n+/g, " ").replaceAll("\0", "\ufffd"));
    expect(EXPORT_FORMATS.vtt.print([{ lines }], {})).toMatch(/--> [\d:.]+\n<v [^<>\n]+>[^<>\n]+<b>[^<>\n]+<\/b>\n$/);
  });
  fc.assert(property, { seed: 1 });
});

test("words without real times are exported, each line for as long as its sentence", async () => {
  const result = eafText([
    { name: "ref", spans: [[1000, 3000, "story.001"]] },
    {
      name: "words",
      parent: "ref",
      refs: [
        ["a1", "the"],
        ["a1", "ferry", "a2"],
        ["a1", ".", "a3"],
      ],
    },
    { name: "prominence", parent: "words", refs: [["a3", "P"]] },
  ]);
  const { stdout } = await exported(folderWith({ "a.eaf": result }), ". --format vtt");
  expect(stdout).toContain("00:00:01.000 --> 00:00:03.000\nthe <b>ferry</b>");
});
