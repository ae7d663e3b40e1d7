/** What 3PRO is told is checked by ear. */
import { describe, expect, test } from "vitest";
import { absorbingPauses, jittered } from "../../bench/aligner/material.js";
import { seededRandom } from "../../src/common/random.js";
import { shiftedBy } from "../../src/common/shifted.js";
import { mean } from "../../src/common/statistics.js";
import { newTiersOf } from "../../src/detection/outputs.js";
import { joined } from "../support/sounds.js";
import { detectWith, example, labelsOf, SENTENCES, WORDS } from "./support.js";

const OTHER_WORDS =
  "Several hundred people gathered outside of town hall last Thursday evening and sang until police came round for them all".split(
    " ",
  );
const TRANSLATION = [
  "Wir kauften am Montag ein gelbes Fahrrad.",
  "Meine Schwester fuhr damit zum Fluss.",
  "Jetzt will sie nie mehr laufen.",
];
const shifted = (spans, seconds) => spans.map((span) => shiftedBy(span, seconds));
const relabelled = (spans, labelOf) => spans.map((span, i) => ({ ...span, label: labelOf(i) }));
const padded = (before, after = 0) => [
  joined(new Float32Array(before * example.sampleRate), example.samples, new Float32Array(after * example.sampleRate)),
];
const levelsOf = ({ tiers }) => tiers.flatMap(({ units }) => units.map(({ level }) => level));
const clean = levelsOf(await detectWith({ words: WORDS }));

describe("an offset is found and named", () => {
  test.each([0.2, -0.25, 0.6])("of %s s in words", async (offset) => {
    const error = await detectWith({ words: shifted(WORDS, 1 - offset) }, {}, padded(1, 1)).catch((thrown) => thrown);
    expect(Math.abs(error.offset - offset)).toBeLessThan(0.03);
    expect(error.message).toMatch(
      new RegExp(`s ${offset > 0 ? "later" : "earlier"} than its times say.*Shift times by`),
    );
  });

  test.each([
    ["words", WORDS],
    ["sentences", SENTENCES],
  ])("of half a minute in %s", async (name, spans) => {
    const error = await detectWith({ [name]: spans }, {}, padded(30)).catch((thrown) => thrown);
    expect(Math.abs(error.offset - 30)).toBeLessThan(0.1);
  });
});

test("another recording's words are refused, with a way to go on", async () => {
  const words = relabelled(jittered(WORDS, 0.15, seededRandom(1)), (i) => OTHER_WORDS[i]);
  await expect(detectWith({ words })).rejects.toThrow(/tier "words" is not what is spoken.*--trust-annotation/);
  expect(levelsOf(await detectWith({ words }, { trustAnnotation: true }))).toHaveLength(words.length);
});

test("words on silence are refused, even in codes", async () => {
  const words = relabelled(WORDS.slice(0, 5), (i) => `w${i}`);
  await expect(detectWith({ words }, {}, padded(10))).rejects.toThrow("lies on silence");
});

test.each([
  ["codes", (i) => `w${i}`],
  ["a repeated word", () => "word"],
  ["numbers", (i) => `${i + 1}`],
  ["kanji", (i) => "私猫日曜自転車妹川歩"[i % 10]],
])("timed %s are labelled as the words would be", async (_, labelOf) => {
  expect(levelsOf(await detectWith({ words: relabelled(WORDS, labelOf) }, { tier: ["words"] }))).toEqual(clean);
});

test("careful times are measured as they are", async () => {
  const { tiers } = await detectWith({ words: WORDS });
  expect(tiers[0].voice.utterances.flatMap(({ words }) => words).map(({ start, end }) => [start, end])).toEqual(
    WORDS.map(({ start, end }) => [start, end]),
  );
});

test.each([
  ["are 80 ms off", jittered(WORDS, 0.08, seededRandom(2))],
  ["take in the pauses", absorbingPauses(WORDS)],
])("words that %s are measured where they are heard, and labelled at their own times", async (_, words) => {
  const detection = await detectWith({ words });
  const measured = detection.tiers[0].voice.utterances.flatMap((utterance) => utterance.words);
  expect(mean(measured.map(({ start }, i) => Math.abs(start - WORDS[i].start)))).toBeLessThan(0.03);
  expect(levelsOf(detection)).toEqual(clean);
  expect(newTiersOf(detection, {})[0].intervals.map(({ start }) => start)).toEqual(words.map(({ start }) => start));
});

test("of two tiers whose names say nothing, the spoken one is aligned and its translation is not", async () => {
  const translation = relabelled(SENTENCES, (i) => TRANSLATION[i]);
  for (const tiers of [
    { a: translation, b: SENTENCES },
    { a: SENTENCES, b: translation },
  ]) {
    const detection = await detectWith(tiers);
    expect(detection.tiers.map(({ units }) => labelsOf(units))).toEqual([labelsOf(WORDS)]);
  }
});

test("glosses are not taken for the words where another tier is spoken", async () => {
  const glosses = relabelled(
    WORDS,
    (i) => ["1PL", "buy.PST", "INDF", "DET.F", "go-INF", "NEG", "3SG", "LOC"][i % 8] + "-X".repeat(i % 3),
  );
  for (const tiers of [
    { a: glosses, b: SENTENCES },
    { words: glosses, b: WORDS },
  ]) {
    const detection = await detectWith(tiers);
    expect(detection.tiers.map(({ units }) => labelsOf(units))).toEqual([labelsOf(WORDS)]);
  }
});

test("one speaker's offset is named although the other has more words", async () => {
  const { length } = example.samples;
  const turnAt = (turn, words) => shifted(words, (turn * length) / example.sampleRate);
  const tiers = { "A - words": [...WORDS, ...turnAt(2, WORDS)], "B - words": shifted(turnAt(1, WORDS), -0.3) };
  const audio = [joined(example.samples, example.samples, example.samples)];
  await expect(detectWith(tiers, {}, audio)).rejects.toThrow(/"B - words" is spoken 0\.[23]\d s later/);
});
