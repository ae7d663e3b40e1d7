import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { annotationFormatOf, readAnnotation } from "../../src/annotation/document.js";
import { readPitch } from "../../src/annotation/formats/praat/pitch.js";
import { MAX_ANNOTATION_BYTES } from "../../src/annotation/limits.js";
import { InputError } from "../../src/common/errors.js";
import { scratchFolder, testWith } from "../support/environment.js";
import { gridText, readByPraat, readGrid, runPraat, samples, summaryOf, triples } from "./support.js";

const WORDS = [
  [0, 1, ""],
  [1, 2, 'a "naïve"\nword ! 5'],
  [2, 3, " é "],
];
const TIERS = [
  ["words", WORDS],
  ["tones", [[1.5, "H*"]]],
];
const LONG = gridText(TIERS);
const EXPECTED = {
  domain: [0, 3],
  tiers: [
    { name: "words", kind: "interval", items: WORDS },
    { name: "tones", kind: "point", items: [[1.5, 1.5, "H*"]] },
  ],
};
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["long text", LONG],
  ["short text", gridText(TIERS, { layout: "short" })],
  ["chronological text", gridText(TIERS, { layout: "chronological" })],
  ["the old short header", gridText(TIERS, { layout: "short" }).replace(/.*\n.*/, '"ooTextFile short"\n"TextGrid"')],
  ["comments that hold values", LONG.replaceAll("]:\n", ']: ! 7 "odd\n')],
  ["wrong numbers in brackets", LONG.replace(/\[\d\]/g, "[9]")],
  ["a start of -0", LONG.replaceAll("xmin = 0", "xmin = -0")],
  [
    "fractions, percentages and exponents",
    LONG.replace("1.5", "3/2").replace("= 1 \n", "= 100% \n").replace("x = 2", "x = 20e-1"),
  ],
  ["a blank first line", `\n${LONG}`],
  ["CRLF", LONG.replaceAll("\n", "\r\n")],
  ["CR", LONG.replaceAll("\n", "\r")],
  ["UTF-8 with a byte order mark", `\ufeff${LONG}`],
  ["UTF-16BE", utf16(`\ufeff${LONG}`).swap16()],
  ["UTF-16LE", utf16(`\ufeff${LONG}`)],
  ["UTF-16 without a byte order mark", utf16(LONG)],
  ["Latin-1", Buffer.from(LONG, "latin1")],
  ["gzip", gzipSync(LONG)],
])("a TextGrid with %s gives the same tiers", async (_, content) => {
  expect(summaryOf(await readGrid(content))).toEqual(EXPECTED);
});

test("an 8-bit TextGrid keeps the letters that Windows adds to Latin-1", async () => {
  const grid = await readGrid(Buffer.from(gridText([["words", [[0, 3, "l\x92\x9cuf"]]]]), "latin1"));
  expect(grid.tiers[0].annotations[0].label).toBe("l’œuf");
});

test("items are sorted, and one that Praat hides behind a zero-length interval is reported", async () => {
  const items = [
    [2, 3, "last"],
    [0, 0, ""],
    [0, 2, "hidden"],
  ];
  const [tier] = (await readGrid(gridText([["words", items]]))).tiers;
  expect(triples(tier.annotations)).toEqual([items[1], items[0]]);
  expect(tier.notes.join()).toMatch(/start together, first at 0 s/);
});

test.each([
  ["is empty", "", /is empty/],
  ["is something else", "start,end\n0,1\n", /not a TextGrid/],
  ["holds another Praat object", LONG.replace('"TextGrid"', '"Sound 2"'), /"Sound 2", not a TextGrid/],
  ["is cut short", LONG.slice(0, 300), /^Line \d+: the file ends/],
  ["counts too few intervals", LONG.replace("size = 3", "size = 2"), /^Line 25: found a number.*count/],
  ["counts absurdly many intervals", LONG.replace("size = 3", "size = 99999999999"), /limit of 2 million/],
  ["counts absurdly many tiers", LONG.replace("size = 2", "size = 99999999"), /limit of 1000 tiers/],
  ["has decimal commas", LONG.replace("1.5", "1,5"), /decimal comma/],
  ["has no spaces around =", LONG.replace(/(xm..) = /g, "$1="), /space after =/],
  ["has an undoubled quote", LONG.replace('"H*"', '"H"*"'), /not doubled/],
  ["has a backward interval", LONG.replace("xmax = 2", "xmax = 0.5"), /ends at 0.5 s, before its start at 1 s/],
  ["has an undefined time", LONG.replace("1.5", "--undefined--"), /not a usable number/],
  ["has an unknown kind of tier", LONG.replace("TextTier", "PointTier"), /no kind of tier/],
  ["is UTF-32", Buffer.from([0xff, 0xfe, 0, 0, 70, 0, 0, 0]), /UTF-32/],
  ["is damaged gzip", gzipSync(LONG).subarray(0, 60), /damaged/],
])("a file that %s is refused with the cause", async (_, content, message) => {
  const error = await readGrid(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a file past the size limit is refused, packed or not", async () => {
  await expect(readAnnotation(new Uint8Array(MAX_ANNOTATION_BYTES + 1), "eaf")).rejects.toThrow(/limit of 256 MB/);
  const members = Array(257).fill(gzipSync(Buffer.alloc(2 ** 20, " ")));
  await expect(readGrid(Buffer.concat(members))).rejects.toThrow(/limit of 256 MB/);
});

test("the format follows from the extension, in any letter case", () => {
  const paths = ["a.TextGrid", "b.textgrid", "c.EAF", "d.wav", "eaf"];
  expect(paths.map(annotationFormatOf)).toEqual(["textgrid", "textgrid", "eaf", undefined, undefined]);
});

testWith("praat", "shared")(
  "every public TextGrid is read as Praat reads it, or refused as Praat refuses it",
  async () => {
    const all = samples(/\.TextGrid$/);
    const opened = all.filter(({ verdict }) => verdict.includes("opens"));
    expect(opened.length).toBeGreaterThan(60);
    const byPraat = await readByPraat(opened.map(({ bytes }) => bytes));
    for (const [i, { file, bytes }] of opened.entries())
      expect(summaryOf(await readGrid(bytes)), file).toEqual(byPraat[i]);
    for (const { bytes } of all.filter((sample) => !opened.includes(sample))) {
      await expect(readGrid(bytes)).rejects.toThrow(InputError);
    }
  },
);

testWith("praat")("a Pitch and a PitchTier read the same in every form that Praat saves", async () => {
  const folder = scratchFolder();
  const forms = ["text", "short text", "binary"];
  const saves = (type, list) => list.map((form) => `Save as ${form} file: "${form}.${type}"`).join("\n");
  const output = await runPraat(
    folder,
    `Create Sound from formula: "s", 1, 1, 1.5, 8000, "if x < 1.25 then sin (2 * pi * 200 * x) else 0 fi"
    To Pitch: 0.01, 75, 600
    writeInfo: do ("Get number of frames"), " ", do ("Count voiced frames"), " ", do ("Get time from frame number...", 2)
    ${saves("Pitch", forms)}
    Down to PitchTier
    ${saves("PitchTier", [...forms, "PitchTier spreadsheet"])}`,
  );
  const [frames, voiced, secondTime] = output.split(" ").map(Number);
  const read = (name) => readPitch(readFileSync(join(folder, name)));
  const [pitch, tier] = [read("text.Pitch"), read("text.PitchTier")];
  expect([pitch.times.length, pitch.hasVoicing, tier.times.length, tier.hasVoicing]).toEqual([
    frames,
    true,
    voiced,
    false,
  ]);
  expect(pitch.times[1]).toBeCloseTo(secondTime, 9);
  expect(pitch.frequencies[1]).toBeCloseTo(200, 1);
  expect(pitch.frequencies.filter(Boolean)).toEqual(tier.frequencies);
  for (const form of forms) expect(read(`${form}.Pitch`)).toEqual(pitch);
  for (const form of [...forms, "PitchTier spreadsheet"]) expect(read(`${form}.PitchTier`)).toEqual(tier);
});

test("a pitch above the ceiling is unvoiced, and a TextGrid is no pitch", () => {
  const pitch = Buffer.from('"ooTextFile"\n"Pitch 1" 0 1 2 0.5 0.25 600 1  1 1 700 0.9  1 1 100 0.9');
  expect(readPitch(pitch)).toEqual({ times: [0.25, 0.75], frequencies: [0, 100], hasVoicing: true });
  expect(() => readPitch(Buffer.from(LONG))).toThrow(/"TextGrid", not a Pitch or PitchTier/);
});
