import { UsageError } from "../common/errors.js";
import type { TrainOptions } from "../training/options.js";
import { trainingText } from "../training/summary.js";
import { train } from "../training/train.js";
import { withProgress } from "./progress.js";
import { printRemarks } from "./remarks.js";

export async function runTrain(paths: string[], options: TrainOptions): Promise<void> {
  if (!options.output) throw new UsageError("Name the file for the model, as in --output mine.json.");
  const training = await train(paths, options, withProgress);
  printRemarks(training);
  process.stderr.write(await trainingText(training, options.output));
}
