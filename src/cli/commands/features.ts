import type { Command } from "commander";
import { OUTPUT_OPTIONS } from "../../batch/options.js";
import { METHOD_OPTIONS, RECORDING_OPTIONS } from "../../detection/options.js";
import { INPUT_OPTIONS, REPLACE_OPTION } from "../../files/options.js";
import { FEATURE_OPTIONS } from "../../supervised/options.js";
import type { FeatureTableOptions } from "../../tables/features.js";
import { addOptions } from "../options.js";

const EXAMPLES = `
Examples:
  3pro features talk.wav --table frames.csv
  3pro features talk.wav --features kakouros --table words.tsv`;

export function declareFeatures(program: Command): void {
  const command = program
    .command("features")
    .description("write a table of time, f0, energy, tilt and surprisal for every 10 ms frame")
    .argument("<AUDIO>", "a recording, or its TextGrid or EAF")
    .addHelpText("after", EXAMPLES)
    .action(async (path: string, options: FeatureTableOptions) =>
      (await import("../../tables/features.js")).writeFeatures(path, options),
    );
  const { model, decoding, codebookSize, order, tracks } = METHOD_OPTIONS;
  addOptions(command, {
    table: { ...OUTPUT_OPTIONS.table, help: ".csv, .tsv or .json (default: -, CSV on standard output)" },
    ...REPLACE_OPTION,
  });
  addOptions(command, { ...INPUT_OPTIONS, ...RECORDING_OPTIONS }, "Inputs:");
  addOptions(command, { model, decoding, codebookSize, order, tracks }, "Surprisal:");
  addOptions(command, FEATURE_OPTIONS, "One row per unit, in place of the frames:");
}
