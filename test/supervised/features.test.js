import { expect, test } from "vitest";
import { durationOf, midpointOf } from "../../src/common/span.js";
import { argMax, mean, standardDeviation } from "../../src/common/statistics.js";
import { vowelsOf } from "../../src/speech/vowels.js";
import { encoder, fitColumns, pruneColumns } from "../../src/supervised/encoding.js";
import { pitchEvents } from "../../src/supervised/features/pitch-events.js";
import { legendreCoefficient } from "../../src/supervised/features/shapes.js";
import { featureTable } from "../../src/supervised/index.js";
import { INTEGRATIONS } from "../../src/supervised/integration.js";
import { FEATURE_SET_NAMES, UNIT_NAMES } from "../../src/supervised/systems.js";
import { unitsOf } from "../../src/supervised/units.js";
import { drawVoice, withoutTiers, withoutWords } from "./voices.js";

const { voice } = drawVoice([
  [0, 2, 0, 0],
  [2, 0, 0],
]);
const LEADING_COLUMNS = 5;

function column(name, options, measured = voice) {
  const { columns, rows } = featureTable(measured, options);
  return rows.map((row) => row[columns.indexOf(name)]);
}

test.each([
  ["IPA", "ð ə k ˈæ t s aɪ̯ n̩ ʔ ɛ̃ j i̯ ç ʁ yː", "ə æ aɪ̯ n̩ ɛ̃ yː"],
  ["SAMPA", 'd E6 l "a: p @ Y V { 9~ ? N tS n= j H t_h l_e OY', "E6 a: @ Y V { 9~ n= OY"],
  ["ARPAbet", "Y UW1 HH AE1 V DH AH0 ER0 NG", "UW1 AE1 AH0 ER0"],
  ["lower-case ARPAbet from Kaldi", "y_B uw_E hh_B ae_I v_E", "uw ae"],
])("vowels are told from consonants in %s", (_, phones, vowels) => {
  const tier = phones.split(" ").map((label, i) => ({ start: i, end: i + 1, label }));
  expect(vowelsOf(tier).map(({ label }) => label)).toEqual(vowels.split(" "));
});

test("syllables and vowels come from the user's tiers", () => {
  const spans = (unit) =>
    unitsOf(voice, { unit })
      .flat()
      .map(({ start, end, label }) => ({ start, end, label }));
  expect(voice.syllables).toMatchObject(spans("syllable"));
  expect(spans("vowel")).toEqual(voice.phones.filter(({ label }) => label !== "t"));
});

test.each([
  ["phones", voice, "estimated-syllable"],
  ["the signal", withoutTiers(voice), "syllable"],
])("syllables estimated from %s part within the consonants", (_, source, unit) => {
  const units = unitsOf(source, { unit }).flat();
  expect(units).toHaveLength(voice.syllables.length);
  units.forEach(({ start, label }, i) => {
    expect(label).toBe("");
    expect(Math.abs(start - voice.syllables[i].start)).toBeLessThan(0.06);
  });
});

test("a window is centred on each vowel, or slides in steps of 20 ms", () => {
  const [[centred]] = unitsOf(voice, { unit: "window", unitLength: 0.15 });
  expect(durationOf(centred)).toBeCloseTo(0.15);
  expect(midpointOf(centred)).toBeCloseTo(midpointOf(voice.phones[1]));
  const [[first, second]] = unitsOf(voice, { unit: "window", unitLength: 0.15, sliding: true });
  expect(second.start - first.start).toBeCloseTo(0.02);
});

test.each([
  [37, { features: "kakouros" }],
  [5, { features: "tamburini" }],
  [13, { features: "al-moubayed" }],
  [19, { features: "jeon-liu" }],
  [18, { features: "jeon-liu", unit: "window" }],
  [18, { features: "cho" }],
])("there are the paper's %i features for %o", (count, options) => {
  expect(featureTable(voice, options).columns).toHaveLength(LEADING_COLUMNS + count);
});

test.each(FEATURE_SET_NAMES)("the %s features are finite on every unit, in silence and on one word", (features) => {
  const silence = Object.entries(voice.tracks).map(([name, track]) => [name, track.map?.(() => 0) ?? track]);
  for (const source of [
    voice,
    { ...withoutTiers(voice), tracks: Object.fromEntries(silence) },
    drawVoice([[2]]).voice,
  ]) {
    for (const unit of UNIT_NAMES) {
      const values = featureTable(source, { features, unit }).rows.flat();
      expect(values.length).toBeGreaterThan(0);
      expect(values.filter((value) => typeof value !== "string" && !Number.isFinite(value))).toEqual([]);
    }
  }
});

test("the stressed syllable leads on each of Tamburini's features", () => {
  const { columns } = featureTable(voice, { features: "tamburini" });
  for (const name of columns.slice(LEADING_COLUMNS)) {
    expect(argMax(column(name, { features: "tamburini" }).slice(0, 6)), name).toBe(1);
  }
});

test("Kakouros's features are z-scores of the recording, and Cho's of the utterance", () => {
  for (const values of [
    column("log_duration", { features: "kakouros" }),
    column("duration", { features: "cho" }).slice(0, 4),
  ]) {
    expect(mean(values)).toBeCloseTo(0);
    expect(standardDeviation(values)).toBeCloseTo(1);
  }
});

test("an unvoiced word gets its utterance's median pitch, or the contour's", () => {
  const { voice: three } = drawVoice([[0, 0, 0]]);
  const [first, second] = three.utterances[0].words.map(({ end }) => Math.round(end * 100));
  three.tracks.f0.fill(0).fill(100, first, second).fill(200, second);
  const [median, low, high] = column("pitch_mean", { features: "cho" }, three);
  expect(median).toBeCloseTo((low + high) / 2);
  const [held, next] = column("pitch_mean", { features: "cho", impute: "contour" }, three);
  expect(held).toBeCloseTo(next);
});

test("word features are refused for a voice without words", () => {
  expect(() => featureTable(withoutWords(voice), { features: "cho" })).toThrow(/no timed words/);
});

test("Legendre coefficients recover the polynomials that a contour is made of", () => {
  const contour = Float32Array.from({ length: 400 }, (_, i) => {
    const x = (2 * i + 1) / 400 - 1;
    return 3 + 2 * x - (3 * x * x - 1) / 2;
  });
  [3, 2, -1, 0, 0, 0].forEach((expected, degree) => {
    expect(legendreCoefficient(contour, degree)).toBeCloseTo(expected, 3);
  });
  expect(legendreCoefficient(Float32Array.of(7, 7), 4)).toBeCloseTo(0, 9);
});

test("a rise and fall is one event, and a ripple is none", () => {
  const hat = Float32Array.from({ length: 61 }, (_, i) => 90 - Math.abs(i - 30) / 5);
  expect(pitchEvents(hat)).toEqual([{ peak: 30, amplitude: expect.closeTo(10.7, 1), duration: expect.closeTo(0.6) }]);
  expect(pitchEvents(hat.map((_, i) => 90 + 0.4 * Math.sin(i / 3)))).toEqual([]);
});

test("symbols lie as far apart as their shares of each class, and a new symbol is neutral", () => {
  const rows = [..."aaaaeeeeiiii"].map((symbol) => [symbol]);
  const columns = fitColumns(["vowel"], rows, [1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 0]);
  const [[a], [e], [i], [unknown]] = encoder(["vowel"], columns, 0)([["a"], ["e"], ["i"], ["o"]]);
  expect(a).toBe(e);
  expect(a).toBeGreaterThan(i + 1);
  expect(unknown).toBe(0);
});

test("pruning keeps the more telling of two correlated features", () => {
  const names = ["blurred", "sharp", "other"];
  const data = {
    names,
    rows: [
      [0, 0, 1],
      [0.5, 0, 0],
      [1, 1, 1],
      [1.5, 1, 0],
    ],
    labels: [0, 0, 1, 1],
  };
  const kept = pruneColumns(fitColumns(names, data.rows, data.labels), 0.5, data);
  expect(kept.map(({ feature }) => feature)).toEqual(["sharp", "other"]);
});

test("the integrations weigh two plain syllables against a prominent one as the paper does", () => {
  const prominence = (name) =>
    INTEGRATIONS[name]([
      [1, 0, 0],
      [0, 0, 1],
      [1, 0, 0],
    ])[2];
  expect(prominence("average")).toBeCloseTo(1 / 3);
  expect(prominence("weighted")).toBeCloseTo(3 / 5);
  expect(prominence("voting")).toBeCloseTo(3 / 5);
  expect(prominence("maximum")).toBe(1);
});
