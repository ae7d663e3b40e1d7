import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DETECT_OPTIONS } from "../../src/detection/options.js";
import { DEFAULT_TIER_NAME } from "../../src/detection/outputs.js";
import { PLUGIN } from "./support.js";

const { threshold, pitchFloor, pitchCeiling } = DETECT_OPTIONS;
const SHARED_FIELDS = [`real Threshold ${threshold.default}`, `sentence New_tier ${DEFAULT_TIER_NAME}`];

// A Praat form cannot compute its defaults, so it repeats them.
test.each([
  ["detect.praat", SHARED_FIELDS],
  ["folder.praat", SHARED_FIELDS],
  [
    "pitch.praat",
    [`positive Pitch_floor_(Hz) ${pitchFloor.default}`, `positive Pitch_ceiling_(Hz) ${pitchCeiling.default}`],
  ],
  [
    "lib/dialogs.praat",
    [`@recalled: "threshold", "${threshold.default}"`, `@recalled: "newTier", "${DEFAULT_TIER_NAME}"`],
  ],
])("%s has the command line's defaults", (name, fields) => {
  const lines = readFileSync(join(PLUGIN, name), "utf8")
    .split("\n")
    .map((line) => line.trim());
  expect(lines).toEqual(expect.arrayContaining(fields));
});
