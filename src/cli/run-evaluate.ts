import { UsageError } from "../common/errors.js";
import { evaluate } from "../evaluation/evaluate.js";
import { evaluationText } from "../evaluation/summary.js";
import { checkDestination, type Destination, PAGE } from "../files/destination.js";
import { filesOf } from "../files/inputs.js";
import { print, writeUserFile } from "../files/write.js";
import type { EvaluateCommandOptions } from "./commands/evaluate.js";
import { withProgress } from "./progress.js";
import { printRemarks } from "./remarks.js";

export async function runEvaluate(
  paths: string[],
  { json, plot, replace, ...options }: EvaluateCommandOptions,
): Promise<void> {
  if (plot && !options.sweep && !options.learningCurve) {
    throw new UsageError("--plot draws a --sweep or a --learning-curve. Ask for one of them.");
  }
  let destination: Destination | undefined;
  const evaluation = await evaluate(paths, options, withProgress, (inputs) => {
    if (!plot) return;
    destination = { path: plot, kind: PAGE, replace, sources: filesOf(inputs, options.model) };
    checkDestination(destination);
  });
  await print(json ? `${JSON.stringify(evaluation, null, 2)}\n` : evaluationText(evaluation));
  printRemarks(evaluation);
  if (!destination) return;
  const { sweepPage } = await import("../report/sweep/page.js");
  await writeUserFile(destination, sweepPage(evaluation, paths));
  console.error(`Wrote ${plot}.`);
}
