import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createDetector } from "../../src/detection/detector.js";
import { methodsParagraph } from "../../src/detection/methods-paragraph.js";
import { train, VERSION } from "../../src/index.js";
import { CORPUS, reference } from "../evaluation/support.js";
import { ROOT, scratchFolder } from "../support/environment.js";

const TALLY = { recordings: 12, units: 1600, corrected: 40 };
const paragraph = async (options, tally = TALLY) => methodsParagraph(await createDetector(options), tally);

test("it gives the version, the model's speech, the settings and the share corrected", async () => {
  const text = await paragraph({ threshold: 0.4 });
  for (const part of [
    `1,600 words in 12 recordings with 3PRO ${VERSION}`,
    "German, Dutch",
    "convolutional network",
    "threshold 0.4",
    "40 (2.5%)",
  ]) {
    expect(text).toContain(part);
  }
  expect(await paragraph({}, { ...TALLY, corrected: 0, syllables: 1600 })).toMatch(
    /1,600 syllables.*No label was changed/,
  );
});

test("a trained model is described by its own record, back to the built-in one", async () => {
  const [first, second] = ["first.json", "second.json"].map((name) => join(scratchFolder(), name));
  const { material } = await train([CORPUS], { reference, output: first });
  await train([join(CORPUS, "ben_1.wav")], { reference, model: first, output: second });
  const text = await paragraph({ model: second });
  expect(text).toMatch(
    new RegExp(`built-in model.* ${material.units} words.*9 recordings.*first.json.*1 recording,.*second.json`),
  );
  expect(text).not.toContain("3pro-test");
});

test.each([
  ["3pro", "Kakouros"],
  ["cnf", "Tamburini"],
  ["memory", "Al Moubayed"],
  ["mlp", "Jeon"],
  ["forest", "Cho"],
])("a %s model cites %s, under the title that CITATION.cff has", async (method, author) => {
  const text = await paragraph({ model: join(import.meta.dirname, `stored/0.1.0/${method}.json`) });
  const titles = readFileSync(join(ROOT, "CITATION.cff"), "utf8").match(/(?<=^ {4}title: "?)[^"\n]+/gm);
  const entry = text.split("\n").find((line) => line.startsWith(author));
  expect(titles.filter((title) => entry.includes(title))).toHaveLength(1);
  expect(text).toContain("does not record what it was trained on");
});
