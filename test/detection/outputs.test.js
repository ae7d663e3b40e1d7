import { expect, test } from "vitest";
import { withCorrections } from "../../src/detection/corrections.js";
import { newTiersOf } from "../../src/detection/outputs.js";
import { detectWith, labelsOf, SENTENCES, WORDS } from "./support.js";

const ALL = { scoreTier: true, boundaries: true, accentTier: true };
const tiersOf = (detection, options = ALL) =>
  Object.fromEntries(newTiersOf(detection, options).map(({ name, intervals }) => [name, intervals]));

test("phrases end where a boundary is probable, and each prominent word has a point at its peak", async () => {
  const detection = await detectWith({ words: WORDS }, ALL);
  const { units } = detection.tiers[0];
  const { phrases, accents } = tiersOf(detection);
  expect(phrases.map(({ end }) => end)).toEqual(units.filter(({ boundary }) => boundary >= 0.5).map(({ end }) => end));
  expect(phrases.map(({ end }) => end)).toEqual(expect.arrayContaining(SENTENCES.map(({ end }) => end)));
  expect(accents).toHaveLength(5);
  expect(accents).toEqual(units.flatMap(({ level, peak }) => (level ? { start: peak, end: peak, label: "P" } : [])));
});

test("the user's own phrases and accents keep their names, while ours are used again", async () => {
  const theirs = { words: WORDS, phrases: SENTENCES, accents: [{ ...WORDS[3], label: "H*" }] };
  const names = ["prominence", "prominence-score", "phrases-2", "accents-2"];
  const first = tiersOf(await detectWith(theirs, ALL));
  expect(Object.keys(first)).toEqual(names);
  expect(Object.keys(tiersOf(await detectWith({ ...theirs, ...first }, ALL)))).toEqual(names);
});

test("corrected labels and phrases are laid over a detection, which keeps its own decisions", async () => {
  const { prominence } = tiersOf(await detectWith({ words: WORDS }), {});
  const corrected = prominence.with(0, { ...WORDS[0], label: "P" }).with(3, { ...WORDS[3], label: "0" });
  const phrases = [
    { start: 0, end: WORDS[1].end, label: "1" },
    { start: WORDS[1].end, end: WORDS.at(-1).end, label: "" },
  ];
  const { units } = withCorrections(await detectWith({ words: WORDS, prominence: corrected, phrases }, ALL)).tiers[0];
  expect(labelsOf(units.filter(({ level, detected }) => level !== detected))).toEqual(["We", "yellow"]);
  expect(units.map(({ phrase }) => phrase)).toEqual(WORDS.map((_, i) => (i < 2 ? 1 : 2)));
});

test("tiers from ELAN's recognizer, which name no speaker, count for the words that they lie on", async () => {
  const [first, second] = [WORDS.slice(0, 7), WORDS.slice(7)];
  const onlyFirst = (words) => words.map((word, i) => ({ ...word, label: i === 0 ? "P" : "" }));
  const tiers = {
    "words@A": first,
    "words@B": second,
    prominence: onlyFirst(second),
    "prominence-1": onlyFirst(first),
  };
  const corrected = withCorrections(await detectWith(tiers)).tiers;
  expect(corrected.map(({ units }) => labelsOf(units.filter(({ level }) => level)))).toEqual([["We"], ["My"]]);
});
