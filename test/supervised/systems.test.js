import { expect, test } from "vitest";
import { InputError, UsageError } from "../../src/common/errors.js";
import { mean } from "../../src/common/statistics.js";
import { createDetector } from "../../src/detection/detector.js";
import {
  describeModel,
  supervisedModelSchema,
  syllableScorer,
  systemScorer,
  trainSystem,
} from "../../src/supervised/index.js";
import { checkFeatureOptions, checkSupervisedOptions, SYSTEM_NAMES } from "../../src/supervised/options.js";
import { INTEGRATION_NAMES, UNIT_NAMES } from "../../src/supervised/systems.js";
import { drawExample, randomLevels, withoutTiers, withoutWords } from "./voices.js";

const examplesOf = (marked, options) =>
  [1, 2, 3].map((seed) => drawExample(randomLevels(12, marked, seed), seed, options));
const EXAMPLES = examplesOf([2, 2]);
const UNSEEN = drawExample(randomLevels(10, [2, 2], 9), 9, { bySyllable: true });

function accuracy(scorer, voice = UNSEEN.voice, reference = UNSEEN.reference) {
  return mean(
    scorer
      .score(voice)
      .flat()
      .map((unit) => Number(unit.level === reference.levelOf(unit))),
  );
}

const marksByUtterance = (scorer) =>
  scorer.score(UNSEEN.voice).map((units) => units.filter(({ level }) => level > 0).length);

test.each(SYSTEM_NAMES)("%s finds an unseen voice's prominent words, also after a trip through JSON", (method) => {
  const shares = [];
  const model = trainSystem(method, EXAMPLES, {}, (share) => shares.push(share));
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
  const scorer = systemScorer(supervisedModelSchema.parse(JSON.parse(JSON.stringify(model))), {});
  const units = scorer.score(UNSEEN.voice).flat();
  expect(units).toEqual(systemScorer(model, {}).score(UNSEEN.voice).flat());
  expect(units).toMatchObject(UNSEEN.voice.utterances.flatMap(({ words }) => words));
  expect(units.every(({ score, peak, start, end }) => score > 0 && score < 1 && peak >= start && peak <= end)).toBe(
    true,
  );
  expect(accuracy(scorer)).toBeGreaterThan(0.9);
  expect(accuracy(scorer, withoutTiers(UNSEEN.voice))).toBeGreaterThan(0.9);
});

test.each(UNIT_NAMES.filter((unit) => unit !== "word"))("%s units are scored by word and by syllable", (unit) => {
  const model = trainSystem("mlp", examplesOf([2, 2], { bySyllable: true }), { unit });
  expect(accuracy(systemScorer(model, {}))).toBeGreaterThan(0.9);
  expect(syllableScorer(model, {}).score(UNSEEN.voice).flat()).toHaveLength(UNSEEN.voice.syllables.length);
  expect(accuracy(syllableScorer(model, {}))).toBeGreaterThan(0.9);
});

test.each(INTEGRATION_NAMES)("%s integration decides words from their vowels", (integration) => {
  expect(accuracy(systemScorer(trainSystem("memory", EXAMPLES, { integration }), {}))).toBeGreaterThan(0.9);
});

test("without words, a syllable system marks the stressed syllables and a word system says what it lacks", () => {
  const audio = withoutWords(UNSEEN.voice);
  expect(accuracy(systemScorer(trainSystem("ldcrf", EXAMPLES, {}), {}), audio)).toBeGreaterThan(0.9);
  const byWord = trainSystem("crf", EXAMPLES, {});
  expect(() => systemScorer(byWord, {}).score(audio)).toThrow(/no timed words/);
  expect(syllableScorer(byWord, {})).toBeUndefined();
});

test("a system trained without words still marks the words of a voice that has them", () => {
  const examples = examplesOf([2, 2], { bySyllable: true }).map((one) => ({ ...one, voice: withoutWords(one.voice) }));
  expect(accuracy(systemScorer(trainSystem("ldcrf", examples, {}), {}))).toBeGreaterThan(0.9);
  expect(() => trainSystem("svm", examples, {})).toThrow(/s1.wav has no tier of timed words/);
});

test("leaving out the fallbacks changes nothing for voices like the examples", () => {
  const [full, lean] = [{}, { fallbacks: false }].map((options) => trainSystem("lssvm", EXAMPLES, options));
  expect(full.fits.map(({ evidence }) => evidence)).toEqual(["phones", "words", "audio"]);
  expect(lean.fits).toEqual([full.fits[0]]);
});

test("three levels are learnt from a reference that has them", () => {
  const examples = examplesOf([1, 2]);
  const { voice, reference } = drawExample(randomLevels(10, [1, 2], 9), 9);
  expect(accuracy(systemScorer(trainSystem("lssvm", examples, {}), { levels: 3 }), voice, reference)).toBeGreaterThan(
    0.9,
  );
  expect(trainSystem("memory", examples, { levels: 2 }).levels).toBe(2);
});

test("the threshold and --focus decide how many words are marked", () => {
  const model = trainSystem("crf", EXAMPLES, {});
  expect(marksByUtterance(systemScorer(model, { threshold: 0 }))).toEqual(new Array(10).fill(6));
  expect(marksByUtterance(systemScorer(model, { focus: true }))).toEqual(new Array(10).fill(1));
});

test("the forest marks one word an utterance when its labels do, unless a threshold is given", async () => {
  const model = trainSystem("forest", examplesOf([2]), { trees: 50 });
  const marksWith = async (options) => marksByUtterance((await createDetector(options, model)).scorer);
  expect(await marksWith({})).toEqual(new Array(10).fill(1));
  expect(await marksWith({ threshold: 0 })).toEqual(new Array(10).fill(6));
  expect(trainSystem("forest", EXAMPLES, { trees: 50 }).focus).toBe(false);
});

test("a forest's description names the pruned features and ranks the rest", () => {
  const text = describeModel(trainSystem("forest", EXAMPLES, { trees: 20, prune: 0.5 })).join("\n");
  expect(text).toMatch(/pruned.*: .*pitch_/);
  const shares = [...text.matchAll(/^ {2}(\S+)/gm)].map(([, share]) => Number(share));
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect(mean(shares) * shares.length).toBeCloseTo(1, 1);
});

test("the seed decides the model", () => {
  const train = (seed) => trainSystem("mlp", EXAMPLES, { seed });
  expect(train(5)).toEqual(train(5));
  expect(train(5)).not.toEqual(train(6));
});

test("nothing is learnt from the labels of utterances that the reference does not cover", () => {
  const withLateLabels = (level) =>
    EXAMPLES.map(({ reference, ...example }) => {
      const { start: limit } = example.voice.utterances[8];
      const covers = ({ start }) => start < limit;
      return { ...example, reference: { covers, levelOf: (span) => (covers(span) ? reference.levelOf(span) : level) } };
    });
  expect(trainSystem("memory", withLateLabels(0), {})).toEqual(trainSystem("memory", withLateLabels(2), {}));
});

test.each([
  [/one class only: none of the 216/, examplesOf([]), {}],
  [/one class only: all of the 216/, examplesOf([2, 2, 2, 2, 2, 2]), {}],
  [/too few labels: 2 prominent and 4 other words/, [drawExample(randomLevels(1, [2, 2]))], {}],
  [/No utterance has a label/, [{ ...UNSEEN, reference: { covers: () => false } }], {}],
  [
    /needs tiers of words and phones/,
    [{ ...UNSEEN, voice: withoutTiers(UNSEEN.voice) }],
    { unit: "estimated-syllable" },
  ],
])("training refuses with %s", (message, examples, options) => {
  expect(() => trainSystem("svm", examples, options)).toThrow(InputError);
  expect(() => trainSystem("svm", examples, options)).toThrow(message);
});

test.each([
  ["crf", "fits.0.learned.weights", ({ fits }) => fits[0].learned.weights.pop()],
  ["crf", "fits.0.learned.weights", (model) => model.context++],
  ["crf", "fits.0.columns", (model) => Object.assign(model, { features: "cho" })],
  ["knn", "fits.0.learned.labels.0", ({ fits }) => fits[0].learned.labels.fill(2)],
  ["svm", "fits.0.learned.machines", ({ fits }) => fits[0].learned.landmarks.pop()],
  ["forest", "fits.0.learned.trees.0", ({ fits }) => fits[0].learned.trees[0].fill(999, 0, 1)],
  ["mlp", "fits.0.learned", ({ fits }) => Object.assign(fits[0], { learned: null })],
])("a damaged %s model is refused at %s", (method, path, damage) => {
  const model = structuredClone(trainSystem(method, EXAMPLES, { trees: 2 }));
  damage(model);
  expect(supervisedModelSchema.safeParse(model).error.issues[0].path.join(".")).toBe(path);
});

test.each([
  [["crf"], { gates: 5 }, /--gates is for cnf, ldcnf, mlp, not for crf/],
  [["plus"], { features: "cho" }, /--features is for the supervised systems/],
  [["svm"], { integration: "voting" }, /needs a --unit smaller than the word/],
  [["mlp"], { unitLength: 0.2 }, /needs --unit window/],
  [["knn"], { impute: "contour" }, /needs --features cho/],
])("%s refuses %o, which it would ignore", (methods, options, message) => {
  expect(() => checkSupervisedOptions(methods, options)).toThrow(UsageError);
  expect(() => checkSupervisedOptions(methods, options)).toThrow(message);
});

test("an option is accepted when any of the methods uses it", () => {
  expect(() => checkSupervisedOptions(["plus", "svm"], { cost: 2, seed: 3 })).not.toThrow();
  expect(() => checkSupervisedOptions(["svm"], { features: "tamburini", integration: "voting" })).not.toThrow();
  expect(() => checkFeatureOptions({ unit: "vowel" })).toThrow(/needs --features/);
});
