import fc from "fast-check";
import { expect, test } from "vitest";
import { wordUtterances } from "../../src/speech/utterances.js";

/** Words of 0.3 s, each after the given gap. */
function wordsAfter(gaps) {
  let now = 0;
  return gaps.map((gap) => {
    now += gap + 0.3;
    return { start: now - 0.3, end: now, label: "x" };
  });
}

const sizesOf = (gaps, grouping) =>
  wordUtterances(wordsAfter(gaps), { minPause: 0.3, ...grouping }).map(({ words }) => words.length);

test("a pause of the minimum length ends an utterance, and a shorter one does not", () => {
  expect(sizesOf([0, 0, 0.29, 0, 0.3, 0, 0])).toEqual([4, 3]);
});

test("a stretch of under three words joins its nearer neighbour, without the pause's frames", () => {
  expect(sizesOf([0, 0, 0, 0.5, 2, 0, 0])).toEqual([4, 3]);
  expect(sizesOf([0, 0, 0, 2, 0.5, 0, 0])).toEqual([3, 4]);
  expect(wordUtterances(wordsAfter([0, 0, 0, 9]), { minPause: 0.3 })[0].parts).toHaveLength(2);
});

test("a word list is taken a few words at a time, except for focus", () => {
  expect(sizesOf(Array(10).fill(1))).toEqual([3, 3, 4]);
  expect(sizesOf([1, 1], { focus: true })).toEqual([1, 1]);
});

test("for focus, a word or two join a sentence that is close by, unless the user has set them apart", () => {
  expect(sizesOf([0, 0.6, 0, 0, 0.5, 0, 0], { focus: true })).toEqual([4, 3]);
  expect(sizesOf([0, 2, 0, 0], { focus: true })).toEqual([1, 3]);
  expect(sizesOf([0, 0.6, 0, 0], { focus: true, annotated: [{ start: 0, end: 0.3 }] })).toEqual([1, 3]);
});

test("annotated utterances hold across pauses, and end without one", () => {
  expect(
    sizesOf([0, 1, 0, 0, 0, 0], {
      annotated: [
        { start: 0, end: 1.9 },
        { start: 1.9, end: 3 },
      ],
    }),
  ).toEqual([3, 3]);
});

test("a very long stretch is cut at its longest gap", () => {
  expect(sizesOf(Array(70).fill(0).with(33, 0.15))).toEqual([33, 37]);
});

test("every word lands in exactly one utterance, in order", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(0, 0, 0, 0.1, 0.5, 40), { maxLength: 300, size: "max" }), (gaps) => {
      const words = wordsAfter(gaps);
      const utterances = wordUtterances(words, { minPause: 0.3 });
      expect(utterances.flatMap((utterance) => utterance.words)).toEqual(words);
      for (const utterance of utterances)
        expect(utterance.words.length).toBeGreaterThanOrEqual(Math.min(3, words.length));
    }),
    { seed: 1 },
  );
});

test("a unit that lasts for minutes is measured on its beginning", () => {
  const words = [
    { start: 0, end: 0.5 },
    { start: 0.5, end: 300 },
    { start: 300, end: 301 },
  ];
  expect(wordUtterances(words, { minPause: 0.3 })).toEqual([
    {
      start: 0,
      end: 301,
      words,
      parts: [
        { start: 0, end: 10.5 },
        { start: 300, end: 301 },
      ],
    },
  ]);
});
