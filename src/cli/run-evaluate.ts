import { UsageError } from "../common/errors.js";
import { evaluate } from "../evaluation/evaluate.js";
import { evaluationText } from "../evaluation/summary.js";
import { writeAtomically } from "../files/write.js";
import { checkDestination } from "../training/destination.js";
import type { EvaluateCommandOptions } from "./commands/evaluate.js";
import { withProgress } from "./progress.js";
import { printRemarks } from "./remarks.js";

export async function runEvaluate(paths: string[], { json, plot, ...options }: EvaluateCommandOptions): Promise<void> {
  if (plot && !options.sweep && !options.learningCurve) {
    throw new UsageError("--plot draws a --sweep or a --learning-curve. Ask for one of them.");
  }
  if (plot) await checkDestination(plot, "--plot", paths, options);
  const evaluation = await evaluate(paths, options, withProgress);
  process.stdout.write(json ? `${JSON.stringify(evaluation, null, 2)}\n` : evaluationText(evaluation));
  printRemarks(evaluation);
  if (!plot) return;
  const { sweepPage } = await import("../report/sweep/page.js");
  await writeAtomically(plot, sweepPage(evaluation, paths));
  console.error(`Wrote ${plot}.`);
}
