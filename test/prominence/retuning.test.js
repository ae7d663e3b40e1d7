import { expect, test } from "vitest";
import { retuned } from "../../scripts/models/retuning.js";
import { seededRandom } from "../../src/common/random.js";
import { maximum, mean, minimum } from "../../src/common/statistics.js";
import { semitones } from "../../src/signal/contour.js";
import { MEL_BANDS } from "../../src/signal/tracks.js";

/** Eight words of 0.4 s on one note. The third has no vowel. */
const WORDS = Array.from({ length: 8 }, (_, i) => ({
  from: 40 * i,
  to: 40 * i + 40,
  vowels: i === 2 ? [] : [{ from: 40 * i + 12, to: 40 * i + 24 }],
}));
const MONOTONE = {
  track: (name) => new Float32Array(320).fill(name === "f0" ? 120 : 0.9),
  bands: () => new Uint8Array(320 * MEL_BANDS).fill(100),
};
const draws = Array.from({ length: 200 }, (_, seed) => retuned(MONOTONE, MONOTONE, WORDS, seededRandom(seed)));

test("the words still fill the sound, and every frame has a pitch", () => {
  for (const { sound, words } of draws) {
    const f0 = sound.track("f0");
    expect([...words.map(({ from }) => from), f0.length]).toEqual([0, ...words.map(({ to }) => to)]);
    expect(sound.bands().length).toBe(f0.length * MEL_BANDS);
    expect(f0.every((hertz) => hertz > 50 && hertz < 600)).toBe(true);
  }
});

test("accents fall on vowels, and a focus is the last of them", () => {
  const withFocus = draws.filter(({ words }) => words.some(({ focused }) => focused));
  expect(withFocus.length).toBeGreaterThan(20);
  for (const { words } of withFocus) expect(words.findLast(({ accented }) => accented).focused).toBe(true);
  for (const word of draws.flatMap(({ words }) => words)) expect(word.accented && word.vowels.length === 0).toBe(false);
});

test("the pitch moves in the accented words", () => {
  const rangesWhere = (isAccented) =>
    draws.flatMap(({ sound, words }) => {
      const tones = sound.track("f0").map(semitones);
      const own = words.filter(({ accented }) => accented === isAccented).map(({ from, to }) => tones.slice(from, to));
      return own.map((values) => maximum(values) - minimum(values));
    });
  expect(mean(rangesWhere(true))).toBeGreaterThan(2 * mean(rangesWhere(false)));
});
