/**
 * The files in stored/0.1.0 were trained by that release on fixtures/corpus, and stand for what users have kept. Never
 * remake them. stored/0.1.0-labels.json has what each gave on the example: `[time, prominent, score]` for every unit.
 */
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mean } from "../../src/common/statistics.js";
import { serialiseModel } from "../../src/detection/model-file.js";
import { METHOD_NAMES } from "../../src/detection/options.js";
import { detect, readModel } from "../../src/index.js";
import { scratchFolder } from "../support/environment.js";
import { EXAMPLE } from "../support/sounds.js";

const pathOf = (name) => join(import.meta.dirname, "stored", `${name}.json`);
const read = (name) => JSON.parse(readFileSync(pathOf(name), "utf8"));
const GAVE = read("0.1.0-labels");

async function unitsAt(gave, sound, method) {
  const { units } = (await detect(sound, { model: pathOf(`0.1.0/${method}`) })).tiers[0];
  return gave.map(([time, prominent, score]) => ({
    before: { time, prominent: prominent === 1, score },
    now: units.find(({ start, end }) => start <= time && time < end),
  }));
}

const drift = (pairs) => mean(pairs.map(({ before, now }) => Math.abs(now.score - before.score)));

test.each(METHOD_NAMES)("a %s model of 0.1.0 opens whole, and labels the words as it did", async (method) => {
  const name = `0.1.0/${method}`;
  expect(JSON.parse(serialiseModel(await readModel(pathOf(name))))).toEqual(read(name));
  const pairs = await unitsAt(GAVE[method].words, EXAMPLE, method);
  expect(pairs.map(({ now }) => now.prominent)).toEqual(pairs.map(({ before }) => before.prominent));
  expect(drift(pairs)).toBeLessThan(0.05);
});

test.each(METHOD_NAMES.filter((method) => GAVE[method].audio))(
  "a %s model of 0.1.0 labels audio alone as it did, wherever it was in no doubt",
  async (method) => {
    const sound = join(scratchFolder(), "alone.wav");
    cpSync(EXAMPLE, sound);
    const pairs = await unitsAt(GAVE[method].audio, sound, method);
    const clear = pairs.filter(({ before }) => Math.abs(before.score - 0.5) > 0.05);
    expect(clear.map(({ now }) => now.prominent)).toEqual(clear.map(({ before }) => before.prominent));
    expect(drift(pairs)).toBeLessThan(0.05);
  },
);
