import type { Command } from "commander";
import { SUPERVISED_OPTIONS } from "../../supervised/options.js";
import { FITTING_OPTIONS, REFERENCE_OPTIONS, SOURCE_OPTIONS, type TrainOptions } from "../../training/options.js";
import { addOptions } from "../options.js";

const EXAMPLES = `
Examples:
  3pro train corpus --reference gold --output mine.json              adapts 3PRO+ to your labels
  3pro train corpus --reference gold --method crf --output crf.json
  3pro train recordings --output counts.json                         3pro's counts, from no labels`;

export function declareTrain(program: Command): void {
  const command = program
    .command("train")
    .description("fit a model to your recordings, with labels or without")
    .argument("<INPUT...>", "recordings, TextGrids, EAFs, or folders to search")
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], options: TrainOptions) =>
      (await import("../run-train.js")).runTrain(paths, options),
    );
  addOptions(command, FITTING_OPTIONS, "Model:");
  addOptions(command, REFERENCE_OPTIONS, "Labels:");
  addOptions(command, SOURCE_OPTIONS, "Inputs:");
  addOptions(command, SUPERVISED_OPTIONS, "Supervised systems:");
}
