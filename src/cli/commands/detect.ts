import type { Command } from "commander";
import { BATCH_OPTIONS, type BatchOptions, OUTPUT_OPTIONS } from "../../batch/options.js";
import { METHOD_OPTIONS, NEW_TIER_OPTIONS, RECORDING_OPTIONS } from "../../detection/options.js";
import { INPUT_OPTIONS } from "../../files/options.js";
import { TABLE_OPTIONS } from "../../tables/options.js";
import { addOptions } from "../options.js";

const EXAMPLES = `
Examples:
  3pro detect talk.wav                 uses talk.TextGrid or talk.eaf when it is there
  3pro detect talk.eaf --in-place
  3pro detect aligned --audio-dir recordings --out-dir results --table words.csv`;

export function declareDetect(program: Command): void {
  const command = program
    .command("detect")
    .description("add a prominence tier")
    .argument("<INPUT...>", "recordings, TextGrids, EAFs, or folders to search")
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], options: BatchOptions) =>
      (await import("../run-detect.js")).runDetect(paths, options),
    );
  addOptions(command, { ...OUTPUT_OPTIONS, ...TABLE_OPTIONS, ...NEW_TIER_OPTIONS }, "Results:");
  addOptions(command, { ...INPUT_OPTIONS, ...RECORDING_OPTIONS }, "Inputs:");
  addOptions(command, METHOD_OPTIONS, "Method:");
  addOptions(command, BATCH_OPTIONS, "Many files:");
}
