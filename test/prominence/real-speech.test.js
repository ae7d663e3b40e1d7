/** Floors under the headline figures. The weights are fitted here to the clean speech alone, which is quicker. */
import { expect } from "vitest";
import { accentsIn } from "../../bench/accuracy/accents.js";
import { fitPlus } from "../../scripts/models/fit-plus.js";
import { readNetwork } from "../../scripts/models/folds.js";
import { loadSets } from "../../scripts/models/speech-sets.js";
import { mean } from "../../src/common/statistics.js";
import { Marker } from "../../src/evaluation/marking.js";
import { meanKappa } from "../../src/evaluation/metrics/measures.js";
import { casesOf } from "../../src/training/cases.js";
import { SHARED, testWith } from "../support/environment.js";

testWith("shared")("with each language left out of the fit, German, Dutch and French agree with people", async () => {
  const sets = await loadSets(SHARED);
  const [withWords, audioAlone, accents] = [[], [], []];
  for (const set of sets.slice(0, 3)) {
    const cases = casesOf(set.examples, {});
    const others = sets.filter(({ language }) => language !== set.language);
    const model = fitPlus(others, readNetwork(set.language));
    const kappaWith = async (options) => meanKappa(cases, await new Marker(options).mark(model, {}, cases));
    withWords.push(await kappaWith({}));
    audioAlone.push(await kappaWith({ audioAlone: true }));
    accents.push(...(await accentsIn(set, model)));
  }
  expect(mean(withWords)).toBeGreaterThan(0.69);
  expect(Math.min(...withWords)).toBeGreaterThan(0.64);
  expect(mean(audioAlone)).toBeGreaterThan(0.65);
  expect(mean(accents.map(({ inStrongest }) => Number(inStrongest)))).toBeGreaterThan(0.84);
});
