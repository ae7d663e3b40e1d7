import type { Command } from "commander";
import { BATCH_OPTIONS, type BatchOptions } from "../../batch/options.js";
import { METHOD_OPTIONS, NEW_TIER_OPTIONS, RECORDING_OPTIONS } from "../../detection/options.js";
import { INPUT_OPTIONS, REPLACE_OPTION } from "../../files/options.js";
import { TABLE_OPTIONS } from "../../tables/options.js";
import { addOptions } from "../options.js";

const TABLE_EXAMPLES = `
Examples:
  3pro table corpus --output words.csv
  3pro table results --audio-dir recordings --column gold --output words.tsv`;

export function declareTable(program: Command): void {
  const command = declareReader(program, "table")
    .description("write one row per word, with its measurements, from results as they now stand")
    .addHelpText("after", TABLE_EXAMPLES)
    .action(async (paths: string[], { output = "-", ...options }: BatchOptions & { output?: string }) =>
      (await import("../run-table.js")).runTable(paths, { ...options, table: output }),
    );
  const output = {
    kind: "text",
    value: "FILE",
    help: ".csv, .tsv or .json (default: CSV on standard output)",
  } as const;
  const boundaries = { ...NEW_TIER_OPTIONS.boundaries, help: "add the columns on prosodic phrases" };
  addOptions(command, { output, ...REPLACE_OPTION, ...TABLE_OPTIONS, boundaries }, "Table:");
  addReaderOptions(command);
}

export function declareMethods(program: Command): void {
  const command = declareReader(program, "methods")
    .description("print a paragraph for a paper's methods section, on how these results were made")
    .addHelpText("after", "\nExample:\n  3pro methods results")
    .action(async (paths: string[], options: BatchOptions) =>
      (await import("../run-table.js")).runMethods(paths, options),
    );
  addReaderOptions(command);
}

function declareReader(program: Command, name: string): Command {
  return program
    .command(name)
    .argument("<INPUT...>", "results, their recordings, or folders to search, such as an --out-dir");
}

function addReaderOptions(command: Command): void {
  const { audio, audioDir, pitch } = INPUT_OPTIONS;
  const outputTier = { ...NEW_TIER_OPTIONS.outputTier, help: "the tier with the marks (default: prominence)" };
  addOptions(command, { audio, audioDir, pitch, jobs: BATCH_OPTIONS.jobs }, "Inputs:");
  addOptions(
    command,
    { outputTier, ...RECORDING_OPTIONS, ...METHOD_OPTIONS },
    "As given to detect (an --out-dir or an EAF remembers them):",
  );
}
