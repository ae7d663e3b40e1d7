import { join } from "node:path";
import { expect, test } from "vitest";
import { mean, standardDeviation } from "../../src/common/statistics.js";
import { detect, evaluate } from "../../src/index.js";
import { quantise, trainCodebook } from "../../src/prominence/published/codebook.js";
import { decodeWords, durationFactors } from "../../src/prominence/published/decoding.js";
import { coarsen, surprisalUnder, trainNgrams } from "../../src/prominence/published/ngrams.js";
import { UtteranceFrames } from "../../src/speech/utterance-frames.js";
import { SHARED, testWith } from "../support/environment.js";
import { analyse, EXAMPLE, joined, silence, syllables } from "../support/sounds.js";

test("LBG puts a level on each cluster, for any number of levels", () => {
  const codebook = trainCodebook([0.1, 0.12, 0.5, 0.52, 0.9], [1, 1, 3, 1, 2], 3);
  expect(codebook.map((level) => level.toFixed(3))).toEqual(["0.110", "0.505", "0.900"]);
  expect([...quantise(Float32Array.of(1, 0, 0.69, 0.71, 0.3), codebook)]).toEqual([2, 0, 1, 2, 0]);
  expect([...quantise(Float32Array.of(1, 0, 0.5), codebook, 2)]).toEqual([8, 6, 1]);
});

test("surprisal follows Eq. 3, and is finite for an n-gram that was never seen", () => {
  const cycle = Float32Array.from({ length: 4000 }, (_, i) => Number(i % 4 === 3));
  const [, stays, rises, unseen] = surprisalUnder(trainNgrams([cycle], 2, 2))(Float32Array.of(0, 0, 1, 1));
  expect(stays).toBeCloseTo(-Math.log10(2 / 3), 3);
  expect(rises).toBeCloseTo(-Math.log10(1 / 3), 3);
  expect(unseen).toBeCloseTo(4, 2);
});

test("counts of a lower order, when derived, equal those that are counted directly", () => {
  const contour = Float32Array.from({ length: 500 }, (_, i) => Math.sin(i / 7) ** 2);
  expect(coarsen(trainNgrams([contour], 8, 5), 8, 2)).toEqual(trainNgrams([contour], 8, 2));
});

test("a word's score is Eq. 8 in deviations from the mean, and a pause adds no syllable length", () => {
  const tracks = analyse(joined(syllables(2, 0.3), silence(1), syllables(1, 0.6)));
  const frames = new UtteranceFrames(tracks, tracks);
  const factors = durationFactors(frames);
  expect(factors[100]).toBe(1);
  expect(Math.log(factors[190])).toBeCloseTo(0.55, 1);

  const words = [
    [0, 0.3],
    [0.3, 0.6],
    [1.6, 2.2],
  ].map(([start, end]) => ({ start, end, label: "x" }));
  const sums = words.map(({ start, end }) =>
    factors.slice(Math.round(100 * start), Math.round(100 * end)).reduce((a, b) => a + b),
  );
  const decoded = (lambda) => decodeWords(frames, words, [new Float32Array(frames.length).fill(1)], lambda);
  for (const [i, { score }] of decoded(0).entries())
    expect(score).toBeCloseTo((sums[i] - mean(sums)) / standardDeviation(sums), 4);
  expect([0, 2, -2].map((lambda) => decoded(lambda).map(({ level }) => level))).toEqual([
    [0, 0, 2],
    [0, 0, 0],
    [2, 2, 2],
  ]);
});

test.each([
  { codebookSize: 2, order: 1, tracks: ["tilt"] },
  { codebookSize: 11, order: 3, tracks: ["f0", "tilt"] },
  { codebookSize: 32, order: 5, tracks: ["energy", "f0", "tilt"] },
  { window: 0.4, delta: 0.3 },
])("the built-in model serves %j", async (options) => {
  const scoresWith = async (settings) =>
    (await detect(EXAMPLE, { method: "3pro", ...settings })).tiers[0].units.map(({ score }) => score);
  const scores = await scoresWith(options);
  expect(scores.every(Number.isFinite)).toBe(true);
  expect(scores).not.toEqual(await scoresWith({}));
});

testWith("shared")("on real speech, each decoding comes within 0.04 of the prototype's kappa", async () => {
  const sets = ["de-emodb", "nl-todi", "fr-rhapsodie", "en-tobi", "en-perhaps"];
  for (const [decoding, prototype] of Object.entries({ word: 0.634, window: 0.514 })) {
    const options = { reference: ["gold"], method: ["3pro"], decoding };
    const results = await Promise.all(sets.map((set) => evaluate([join(SHARED, "speech", set)], options)));
    expect(mean(results.map(({ methods }) => methods["3pro"].kappa))).toBeGreaterThan(prototype - 0.04);
  }
});
