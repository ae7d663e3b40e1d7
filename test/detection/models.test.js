import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtInModel } from "../../src/detection/methods.js";
import { serialiseModel } from "../../src/detection/model-file.js";
import { detect, InputError, readModel, train, UsageError } from "../../src/index.js";
import { FIXTURES, scratchFolder } from "../support/environment.js";
import { EXAMPLE } from "../support/sounds.js";

const CORPUS = join(FIXTURES, "corpus");

function saved(text) {
  const path = join(scratchFolder(), "model.json");
  writeFileSync(path, text);
  return path;
}

test.each([{}, { reference: ["emphasis"] }])(
  "a model trained with %j gives the same result from its file",
  async (options) => {
    const output = join(scratchFolder(), "model.json");
    const { model } = await train([CORPUS], { ...options, output });
    expect(JSON.parse(readFileSync(output, "utf8"))).toMatchObject({ format: "3pro-model", version: 1 });
    expect((await detect(EXAMPLE, { model: output })).tiers).toEqual((await detect(EXAMPLE, { model })).tiers);
  },
);

test("a model that an editor saved with a byte-order mark and CRLF opens whole", async () => {
  const model = await builtInModel("plus");
  const text = JSON.stringify(JSON.parse(serialiseModel(model)), null, 2).replaceAll("\n", "\r\n");
  expect(await readModel(saved(`\ufeff${text}`))).toEqual(model);
});

test.each([
  ["cut short", (text) => text.slice(0, 500), "not valid JSON"],
  ["of another program", () => "[1]", "not a 3PRO model"],
  ["from a newer release", (text) => text.replace('"version":1', '"version":2'), "newer 3PRO"],
  ["with an unknown method", (text) => text.replace('"plus"', '"magic"'), "method"],
  ["with a weight too many", (text) => text.replace('"weights":[', '"weights":[0,'), "words.terms.0.weights"],
  ["with a count missing", (text) => text.replace(/"counts":\[\d+,/, '"counts":['), "needs one count"],
])("a model %s is refused with the cause", async (_, damage, cause) => {
  const path = saved(damage(serialiseModel(await builtInModel("plus"))));
  await expect(readModel(path)).rejects.toThrow(InputError);
  await expect(readModel(path)).rejects.toThrow(cause);
});

test.each([
  [{ lambda: 1 }, "is for --method 3pro"],
  [{ method: "3pro", threshold: 0.4 }, "probabilities"],
  [{ method: "3pro", decoding: "window", lambda: 1 }, "word decoding"],
  [{ method: "3pro", decoding: "word", delta: 0.2 }, "window decoding"],
  [{ focus: true, levels: 3 }, "--focus"],
  [{ pitchFloor: 300, pitchCeiling: 200 }, "must lie well above"],
  [{ method: "svm" }, "needs a --model"],
  [{ threshold: 2 }, "from 0 to 1"],
])("the options %j are refused", async (options, cause) => {
  await expect(detect(EXAMPLE, options)).rejects.toThrow(UsageError);
  await expect(detect(EXAMPLE, options)).rejects.toThrow(cause);
});

test("the citation holds the defaults as well as what was given", async () => {
  const { citation } = await detect(EXAMPLE, { method: "3pro", lambda: 0.25 });
  expect(citation).toMatch(/^3PRO \d\S+; method 3pro; model built-in; .*codebook-size 16, order 2, lambda 0.25/);
});

// These files stand for what users have stored. Never remake them: add new ones for a new format version.
test.each(["v1-3pro", "v1-plus", "v1-crf"])(
  "the stored model %s opens whole, and still finds the stressed words",
  async (name) => {
    const path = join(import.meta.dirname, "stored", `${name}.json`);
    expect(JSON.parse(serialiseModel(await readModel(path)))).toEqual(JSON.parse(readFileSync(path, "utf8")));
    const { units } = (await detect(EXAMPLE, { model: path })).tiers[0];
    const marked = units.filter(({ prominent }) => prominent).map(({ label }) => label);
    expect(marked).toEqual(expect.arrayContaining(["yellow", "Monday", "sister", "river", "never"]));
    expect(marked.length).toBeLessThan(units.length / 2);
  },
);
