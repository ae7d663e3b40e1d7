import { expect, test } from "vitest";
import { withBestBias } from "../../scripts/models/bias.js";
import { blankTerm, fitRidge } from "../../scripts/models/ridge.js";
import { seededRandom } from "../../src/common/random.js";
import { logistic } from "../../src/common/statistics.js";

const MEASURES = ["duration", "climb", "accentPattern"];

/** Words with three unrelated measures from -2 to 2, which are marked with the log-odds that `oddsOf` gives. */
function setWith(oddsOf, seed) {
  const random = seededRandom(seed);
  const words = [...new Array(10).keys()];
  return Array.from({ length: 150 }, () => {
    const columns = MEASURES.map(() => words.map(() => 4 * random() - 2));
    const levelOf = (i) => (random() < logistic(oddsOf(...columns.map((column) => column[i]))) ? 2 : 0);
    return {
      measurements: { measures: MEASURES, units: words, values: Float32Array.from(columns.flat()) },
      items: words.map((i) => ({ level: levelOf(i), units: [i] })),
      weight: 1,
    };
  });
}

/** Each measure's weight in its own unit, after a fit to one language for each function. */
function weightsFor(...languages) {
  const groups = languages.map((oddsOf, seed) => [setWith(oddsOf, seed)]);
  const centre = { bias: 0, terms: MEASURES.map((measure) => blankTerm(measure, groups)) };
  const { terms } = fitRidge(centre, groups, { network: "accentPattern" });
  return terms.map(({ weights: [absolute, relative], scale }) => (absolute + relative) / scale);
}

test.each([0, 1.5])("a network that deserves a weight of %d gets it, however many words each set marks", (share) => {
  const languages = [-2, 0, 2].map((bias) => (duration, _, network) => bias + 2 * duration + share * network);
  const [duration, , network] = weightsFor(...languages);
  expect(Math.abs(duration - 2)).toBeLessThan(0.2);
  expect(Math.abs(network - share)).toBeLessThan(0.2);
});

test("a cue is dropped when it misleads in every language that is left out, and kept when they share it", () => {
  const heeding = (weight) => (duration, climb) => 2 * duration + weight * climb;
  expect(weightsFor(heeding(1.5), heeding(-1))[1]).toBe(0);
  expect(weightsFor(heeding(1.5), heeding(1))[1]).toBeGreaterThan(0.5);
});

test("the bias puts one half where the labels change", () => {
  const term = { measure: "duration", centre: 0, scale: 1, weights: [4, 0, 0, 0, 0] };
  const { bias } = withBestBias(
    { bias: 0, terms: [term] },
    setWith((duration) => 1000 * (duration - 0.5), 0),
  );
  expect(bias).toBeCloseTo(-2, 0.5);
});
