import { expect, test } from "vitest";
import { LabelMeanings } from "../../src/annotation/label-meanings.js";
import { readReference } from "../../src/annotation/reference.js";
import { findSpeakers } from "../../src/annotation/speakers.js";
import { MissingTierError } from "../../src/annotation/tier-lookup.js";
import { gridText, readGrid } from "./support.js";

const second = (start) => ({ start, end: start + 1 });
const eachSecond = (labels) => labels.map((label, i) => [i, i + 1, label]);

async function referenceOf(items, options) {
  return readReference(await readGrid(gridText([["gold", items]], { end: 20 })), "gold", undefined, options);
}

test.each([
  [
    ["", " ", "sil", "<p:>", "#", "0", "0.0", "-", "No", "NP", "n", "FALSE", "none", "P"],
    [...Array(13).fill(0), 2],
  ],
  [["1", "p", "y", "Yes", "TRUE", "*", "+", "1.0"], Array(8).fill(2)],
  [
    ["H*", "L+H*", "!H*", "H*L L%", "L*+H", "L-L%", "%H", "H-", "HiF0"],
    [2, 2, 2, 2, 2, 0, 0, 0, 0],
  ],
  [
    ["p", " P", "1", "0"],
    [1, 2, 1, 0],
  ],
  [
    ["0", "1", "2"],
    [0, 1, 2],
  ],
  [
    ["x", "", "X", "sil", "0"],
    [2, 0, 2, 0, 0],
  ],
  [
    ["n", "j"],
    [0, 2],
  ],
])("the labels %j are the levels %j", async (labels, levels) => {
  const reference = await referenceOf(eachSecond(labels));
  expect(labels.map((_, i) => reference.levelOf(second(i)))).toEqual(levels);
});

test.each([
  [["P", "?", "maybe"], '"?", "maybe"'],
  [["P", "x"], '"x"'],
  [["P", "P?"], '"P?"'],
  [["0", "?"], '"?"'],
  [["s", "w"], '"s", "w"'],
  [["0", "1", "2", "3"], '"3"'],
])("among the labels %j, %s are refused as unclear", async (labels, listed) => {
  const reference = await referenceOf(eachSecond(labels));
  expect(() => reference.levelOf(second(0))).toThrow(`unclear: ${listed}.`);
});

test("the user may say what any label means, plain or not", async () => {
  const meanings = new LabelMeanings("gold", ["S=prominent", "w=weak", "?=skip", "1=none", "a=b=none"]);
  const { levelOf, leavesOut } = await referenceOf(eachSecond(["s", "W", "?", "1", "a=b"]), { meanings });
  const units = [0, 1, 2, 3, 4].map(second);
  expect(units.map(levelOf)).toEqual([2, 1, 0, 0, 0]);
  expect(units.map(leavesOut)).toEqual([false, false, true, false, false]);
  expect(() => new LabelMeanings("gold", ["s=loud"])).toThrow(/LABEL=MEANING/);
});

test("a label follows its word to where the word was measured", async () => {
  const words = [
    { start: 0, end: 0.3, annotation: second(0) },
    { start: 0.3, end: 0.9, annotation: second(1) },
    { start: 0.9, end: 3, annotation: second(2) },
  ];
  expect(words.map((await referenceOf(eachSecond(["", "P", ""]), { words })).levelOf)).toEqual([0, 2, 0]);
});

test("a word takes the highest of its syllables, a syllable its word's, and neither a neighbour's", async () => {
  const reference = await referenceOf([
    [0, 0.3, "1"],
    [0.3, 1.02, "2"],
    [1.02, 2, "0"],
  ]);
  const units = [second(0), second(1), { start: 0.5, end: 0.6 }];
  expect(units.map(reference.levelOf)).toEqual([2, 0, 2]);
});

test("points count inside a unit, and only starred ones when there are any", async () => {
  const levels = async (points) => [0, 1, 2].map(second).map((await referenceOf(points)).levelOf);
  expect(
    await levels([
      [0.5, "L+H*"],
      [1.9, "L-L%"],
    ]),
  ).toEqual([2, 0, 0]);
  expect(
    await levels([
      [0.5, ""],
      [2, "accent"],
    ]),
  ).toEqual([2, 0, 2]);
});

test("a tier covers from its first label to its last, and an explicit 0 is one", async () => {
  const items = eachSecond(["", "P", "", "0", "sil"]);
  const covered = async (options) => [0, 1, 2, 3, 4].map(second).map((await referenceOf(items, options)).covers);
  expect(await covered()).toEqual([false, true, true, true, false]);
  expect(await covered({ allLabelled: true })).toEqual([true, true, true, true, true]);
});

test("a tier with the boundaries of every word covers them all, but not one that stops short", async () => {
  const words = Array.from({ length: 19 }, (_, i) => second(i));
  const coversLast = async (labels) => (await referenceOf(eachSecond(labels), { words })).covers(words[18]);
  expect(await coversLast(["P", ...Array(18).fill("")])).toBe(true);
  expect(await coversLast(["P", ...Array(17).fill("0")])).toBe(false);
});

test("each speaker is judged by their own tier", async () => {
  const words = ["A", "B", "C"].map((name) => [`${name} - words`, eachSecond(["one", "two"])]);
  const golds = [
    ["A - gold-syllables", eachSecond(["0", "0"])],
    ["A - gold", eachSecond(["1", "0"])],
    ["gold@B", eachSecond(["0", "1"])],
  ];
  const grid = await readGrid(gridText([...words, ...golds, ["rater 1", eachSecond(["1"])]]));
  const judged = (name) =>
    findSpeakers(grid).map((speaker) => {
      const reference = readReference(grid, name, speaker);
      return reference.covers(second(0)) ? reference.levelOf(second(0)) : "unlabelled";
    });
  expect(judged("gold")).toEqual([2, 0, "unlabelled"]);
  expect(judged("A - gold")).toEqual([2, "unlabelled", "unlabelled"]);
  expect(judged("rater 1")).toEqual([2, 2, 2]);
  expect(() => judged("silver")).toThrow(MissingTierError);
  expect(() => judged("silver")).toThrow(/no tier "silver".*5 "A - gold"/);
  expect(() => readReference(grid, "gold", undefined)).toThrow(/could mean 5 "A - gold", 6 "gold@B"/);
});
