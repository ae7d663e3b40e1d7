import { expect, test } from "vitest";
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
    ["", " ", "sil", "<p:>", "#", "0", "0.0", "-", "No"],
    [0, 0, 0, 0, 0, 0, 0, 0, 0],
  ],
  [
    ["1", "p", "x", "H*L", "0.5", "?"],
    [2, 2, 2, 2, 2, 2],
  ],
  [
    ["p", " P", "1", "+"],
    [1, 2, 1, 0],
  ],
  [
    ["0", "1", "2"],
    [0, 1, 2],
  ],
  [
    ["*", "", "+", "sil"],
    [2, 0, 2, 0],
  ],
])("the labels %j are the levels %j", async (labels, levels) => {
  const reference = await referenceOf(eachSecond(labels));
  expect(labels.map((_, i) => reference.levelOf(second(i)))).toEqual(levels);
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

test("an utterance is covered when it holds a label, and an explicit 0 is one", async () => {
  const items = eachSecond(["P", "0", "-", "", "sil"]);
  const covered = async (options) => [0, 1, 2, 3, 4].map(second).map((await referenceOf(items, options)).covers);
  expect(await covered()).toEqual([true, true, true, false, false]);
  expect(await covered({ allLabelled: true })).toEqual([true, true, true, true, true]);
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
