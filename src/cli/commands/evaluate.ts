import type { Command } from "commander";
import type { OptionTable, OptionValues } from "../../common/option-table.js";
import {
  COMPARED_OPTIONS,
  CURVE_OPTIONS,
  type EvaluateOptions,
  FOLD_OPTIONS,
  TASK_OPTIONS,
} from "../../evaluation/options.js";
import { REPLACE_OPTION } from "../../files/options.js";
import { SUPERVISED_OPTIONS } from "../../supervised/options.js";
import { REFERENCE_OPTIONS, SOURCE_OPTIONS } from "../../training/options.js";
import { addOptions } from "../options.js";

const PRINTING_OPTIONS = {
  json: { kind: "flag", help: "print the result as JSON" },
  plot: { kind: "text", value: "FILE.html", help: "draw the sweeps and the learning curve" },
  ...REPLACE_OPTION,
} as const satisfies OptionTable;

export type EvaluateCommandOptions = EvaluateOptions & OptionValues<typeof PRINTING_OPTIONS>;

const EXAMPLES = `
Examples:
  3pro evaluate corpus --reference gold
  3pro evaluate corpus --reference gold --method all            every system, in folds by speaker
  3pro evaluate corpus --reference ann --reference bob --json
  3pro evaluate corpus --reference gold --sweep lambda=-1:1:0.1 --sweep order --plot sweep.html`;

export function declareEvaluate(program: Command): void {
  const command = program
    .command("evaluate")
    .description("measure agreement with people's labels, beside the baselines")
    .argument("<INPUT...>", "recordings, TextGrids, EAFs, or folders to search")
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], options: EvaluateCommandOptions) =>
      (await import("../run-evaluate.js")).runEvaluate(paths, options),
    );
  addOptions(command, { ...REFERENCE_OPTIONS, ...TASK_OPTIONS }, "Labels:");
  addOptions(command, COMPARED_OPTIONS, "Methods:");
  addOptions(command, FOLD_OPTIONS, "Folds:");
  addOptions(command, { ...CURVE_OPTIONS, ...PRINTING_OPTIONS }, "Results:");
  addOptions(command, SOURCE_OPTIONS, "Inputs:");
  addOptions(command, SUPERVISED_OPTIONS, "Supervised systems:");
}
