import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readTierFile } from "../../src/hosts/elan/tier-file.js";
import { eafText, readGrid, tierNamed } from "../annotation/support.js";
import { FIXTURES, run3pro, scratchFolder, testWith } from "../support/environment.js";
import { install, start, tierFile } from "./support.js";

const audio = join(FIXTURES, "example.wav");
const grid = await readGrid(readFileSync(join(FIXTURES, "example.TextGrid")));
const milliseconds = (seconds) => Math.round(1000 * seconds);
const spansOn = (name) =>
  tierNamed(grid, name)
    .annotations.filter(({ label }) => label)
    .map(({ start, end, label }) => [milliseconds(start), milliseconds(end), label]);
const [words, sentences] = [spansOn("words"), spansOn("sentences")];

/** What `3pro detect` marks, given an EAF with those tiers or, with none, the audio alone. */
async function commandLine(tiers, args = [], { media = audio, origin = 0 } = {}) {
  const folder = scratchFolder();
  copyFileSync(media, join(folder, "talk.wav"));
  const header = `<MEDIA_DESCRIPTOR MEDIA_URL="talk.wav" MIME_TYPE="audio/x-wav" TIME_ORIGIN="${origin}"/>`;
  if (tiers.length > 0) writeFileSync(join(folder, "talk.eaf"), eafText(tiers, { header }));
  const { exitCode, stderr } = await run3pro(["detect", folder, "--table", join(folder, "t.json"), ...args]);
  expect(exitCode, stderr).toBe(0);
  const rows = JSON.parse(readFileSync(join(folder, "t.json"), "utf8"));
  expect(rows.some((row) => row.prominent)).toBe(true);
  return {
    prominence: rows.map((row) => [milliseconds(row.start), milliseconds(row.end), row.prominent ? "P" : ""]),
    scores: rows.map((row) => row.score),
  };
}

async function padded(seconds) {
  const path = join(scratchFolder(), "late.wav");
  await execa("sox", [audio, path, "pad", String(seconds)]);
  return path;
}

test("a run reports rising progress below 1, then the citation, and ends with DONE", async () => {
  const { lines } = await start(await install(), { audio, words });
  const progress = lines.flatMap((line) => /^PROGRESS: ([\d.]+) /.exec(line)?.[1] ?? []).map(Number);
  expect(progress.length).toBeGreaterThan(0);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBeLessThan(1);
  expect(lines.slice(-2)).toEqual([expect.stringMatching(/^To cite: 3PRO .*method plus/), "RESULT: DONE."]);
});

test.each([
  ["words", { words }, [{ name: "words", spans: words }], []],
  ["sentences", { words: sentences }, [{ name: "transcription", spans: sentences }], []],
  ["no tier", {}, [], []],
  ["the published method", { words, method: "3pro" }, [{ name: "words", spans: words }], ["--method", "3pro"]],
  ["focus", { words, focus: "yes" }, [{ name: "words", spans: words }], ["--focus"]],
  [
    "a slider's threshold",
    { words, threshold: 0.099999994 },
    [{ name: "words", spans: words }],
    ["--threshold", "0.1"],
  ],
])("with %s, the answer is the command line's", async (_, given, tiers, args) => {
  const run = await start(await install(), { audio, ...given });
  expect(run.tiers().prominence).toEqual((await commandLine(tiers, args)).prominence);
  expect(run.tiers().words?.map(([, , label]) => label)).toEqual(
    given.words === sentences ? words.map(([, , label]) => label) : undefined,
  );
});

test("with a parent tier, the scores are the command line's", async () => {
  const utterances = [[words[0][0], words.at(-1)[1], "all three sentences as one"]];
  const tiers = (await start(await install(), { audio, words, utterances, scoreTier: "yes" })).tiers();
  const { scores } = await commandLine([
    { name: "utterances", spans: utterances },
    { name: "words", parent: "utterances", spans: words },
  ]);
  const got = tiers["prominence-score"].map(([, , score]) => Number(score));
  expect(got).toEqual(scores.map((score) => expect.closeTo(score, 2.9)));
  expect(scores).not.toEqual((await commandLine([{ name: "words", spans: words }])).scores);
});

test("phrases and accents come as further tiers, each accent lasting a moment inside its word", async () => {
  const run = await start(await install(), { audio, words, boundaries: "yes", accentTier: "yes" });
  const { prominence, phrases, accents } = run.tiers();
  expect(phrases.map(([, end]) => end)).toEqual(expect.arrayContaining(sentences.map(([, end]) => end)));
  const holderOf = ([time]) => prominence.find(([from, to]) => from <= time && time < to);
  expect(accents.map(holderOf)).toEqual(prominence.filter(([, , label]) => label));
  expect(accents.every(([from, to]) => to > from)).toBe(true);
});

test("a model file is used and cited", async () => {
  const model = join(scratchFolder(), "my model.json");
  await run3pro(["train", join(FIXTURES, "corpus"), "--output", model]);
  const run = await start(await install(), { audio, words, model });
  expect(run.report).toContain("method 3pro; model my model.json");
  expect(run.tiers().prominence).toEqual(
    (await commandLine([{ name: "words", spans: words }], ["--model", model])).prominence,
  );
});

test("unescaped labels and pause labels change nothing", async () => {
  const folder = await install();
  const odd = words.map(([from, to, label], i) => [from, to, ["R&D", 'a<b"', "x</v>y", "\nnaïve"][i] ?? label]);
  const run = await start(folder, { audio, words: [[0, words[0][0], "<p:>"], ...odd] });
  expect(run.tiers()).toEqual((await start(folder, { audio, words })).tiers());
});

test("any labels in a tier file are read back as they were", () => {
  const label = fc.string({ unit: fc.constantFrom("a", "é", "&", "<", '"', "\n", "<v>", "</v>", "</span>", "&amp;") });
  const readsBack = (labels) => {
    const spans = readTierFile(tierFile(labels.map((text, i) => [1000 * i, 1000 * i + 500, text])));
    expect(spans).toEqual(labels.map((text, i) => ({ start: i, end: i + 0.5, label: text })));
  };
  fc.assert(fc.property(fc.array(label), readsBack), { seed: 1, numRuns: 200 });
});

test("a file with a time that is no number is not taken for a tier file", () => {
  for (const time of ["0..1", ".", "9".repeat(400)]) {
    expect(
      readTierFile(`<TIER columns="t">\n<span start="${time}" end="0.5"><v>a</v></span>\n</TIER>`),
    ).toBeUndefined();
  }
});

test("words whose times ELAN only interpolated are aligned, and labelled where ELAN shows them", async () => {
  const divided = (spans) =>
    spans.flatMap(([from, to, text]) => {
      const edge = (i) => from + Math.floor((i * (to - from)) / text.split(" ").length);
      return text.split(" ").map((word, i) => [edge(i), edge(i + 1), word]);
    });
  const folder = await install();
  const { prominence } = (await start(folder, { audio, words: sentences })).tiers();
  const onMadeUpTimes = divided(sentences).map(([from, to], i) => [from, to, prominence[i][2]]);
  for (const utterances of [undefined, sentences]) {
    const run = await start(folder, { audio, words: divided(sentences), utterances });
    expect(run.tiers()).toEqual({ prominence: onMadeUpTimes });
  }
});

test("a selection without labels limits the search to its span", async () => {
  const [from, to] = sentences[1];
  const spans = (await start(await install(), { audio, words: [[from, to, ""]] })).tiers().prominence;
  expect(spans.some(([, , label]) => label === "P")).toBe(true);
  expect(spans.filter(([begins, ends]) => begins < from || ends > to)).toEqual([]);
});

testWith("sox")("the offset does what TIME_ORIGIN does in an EAF", async () => {
  const media = await padded(2.5);
  const run = await start(await install(), { audio: media, words, offset: 2500 });
  const expected = await commandLine([{ name: "words", spans: words }], [], { media, origin: 2500 });
  expect(run.tiers().prominence).toEqual(expected.prominence);
});

testWith("sox")("the offset is read from the EAF beside the recording that holds the chosen tier", async () => {
  const media = await padded(2.513);
  const save = (name, origin, spans) => {
    const header = `<MEDIA_DESCRIPTOR MEDIA_URL="file:///D:/late.wav" MIME_TYPE="audio/x-wav" TIME_ORIGIN="${origin}"/>`;
    writeFileSync(join(dirname(media), name), eafText([{ name: "text", spans }], { header }));
  };
  save("open.eaf", 2513, sentences);
  save("another part.eaf", 4000, [[0, 900, "something else"]]);
  writeFileSync(join(dirname(media), "damaged.eaf"), "<");
  const folder = await install();
  const run = await start(folder, { audio: media, words: sentences });
  expect(run.tiers()).toEqual((await start(folder, { audio: media, words: sentences, offset: 2513 })).tiers());
  expect(run.tiers().words).toHaveLength(words.length);
});

testWith("sox")("a forgotten offset is found, even when the spans still lie on speech", async () => {
  const folder = await install();
  for (const [seconds, tier] of [
    [0.5, words],
    [1.5, sentences],
    [20, words],
  ]) {
    const run = await start(folder, { audio: await padded(seconds), words: tier });
    expect(Math.abs(/offset of about (\d+) ms/.exec(run.lines.join())[1] / 1000 - seconds)).toBeLessThan(0.1);
    expect(run.lines.at(-1)).toBe("RESULT: DONE.");
  }
});

test("a tier that holds only a few words, or is aligned a little early, is not taken for a shifted one", async () => {
  const folder = await install();
  const early = words.map(([from, to, label]) => [from - 180, to - 180, label]);
  for (const tier of [words.slice(2, 6), early]) {
    expect((await start(folder, { audio, words: tier })).tiers().prominence).toHaveLength(tier.length);
  }
});

test.each([
  ["no audio", {}, /No recording is chosen/],
  ["missing audio", { audio: "/nonexistent/a\nRESULT: DONE.\n.wav" }, /no such file/],
  ["an empty tier", { audio, words: [] }, /^PROGRESS: 0.99 Failed: The chosen tier has no annotations/],
  ["a file that is no tier", { audio, words: audio }, /not an XML tier file/],
  ["a threshold for the published method", { audio, method: "3pro", threshold: 0.2 }, /--threshold .*not for 3pro/],
])("%s fails with its cause on one line", async (_, given, cause) => {
  const { lines, report, isOffered } = await start(await install(), given);
  expect(isOffered).toBe(false);
  expect(lines.slice(-2)).toEqual([expect.stringMatching(cause), "RESULT: FAILED."]);
  expect(lines).not.toContain("RESULT: DONE.");
  expect(report).not.toMatch(/^\s+at /m);
});

test("an earlier result is overwritten, but an EAF chosen as the output is left alone", async () => {
  const output = join(scratchFolder(), "talk.eaf");
  const folder = await install();
  writeFileSync(output, (await start(folder, { audio })).written);
  expect((await start(folder, { audio, words, output })).tiers().prominence).toHaveLength(words.length);
  writeFileSync(output, "months of work");
  const { lines, written } = await start(folder, { audio, output });
  expect([lines.at(-1), written]).toEqual(["RESULT: FAILED.", "months of work"]);
});
