/** The larger parts of the library, which load when they are first called. */
import type { Model } from "../detection/methods.js";
import type { EvaluateOptions } from "../evaluation/options.js";
import type { Evaluation } from "../evaluation/types.js";
import type { ExportResult } from "../export/export.js";
import type { ExportOptions } from "../export/options.js";
import type { ReportOptions } from "../report/options.js";
import type { ReportResult } from "../report/report.js";
import type { TrainOptions } from "../training/options.js";
import type { Training } from "../training/train.js";
import type { Methods, ResultOptions, WordTable } from "./results.js";

/** As `3pro train`. The model is also written when the options name an `output`. */
export async function train(paths: readonly string[], options: TrainOptions = {}): Promise<Training> {
  return (await import("../training/train.js")).train(paths, options);
}

/** As `3pro evaluate --json`. */
export async function evaluate(paths: readonly string[], options: EvaluateOptions): Promise<Evaluation> {
  return (await import("../evaluation/evaluate.js")).evaluate(paths, options);
}

/** As `3pro report`. */
export async function report(paths: readonly string[], options: ReportOptions): Promise<ReportResult> {
  return (await import("../report/report.js")).report(paths, options);
}

/** As `3pro table`. The table is also written when the options name an `output`. */
export async function table(
  paths: readonly string[],
  options: ResultOptions & { readonly output?: string } = {},
): Promise<WordTable> {
  return (await import("./results.js")).table(paths, options);
}

/** As `3pro methods`. */
export async function methods(paths: readonly string[], options: ResultOptions = {}): Promise<Methods> {
  return (await import("./results.js")).methods(paths, options);
}

/** As `3pro export`. */
export async function exportResults(paths: readonly string[], options: ExportOptions = {}): Promise<ExportResult> {
  return (await import("../export/export.js")).exportResults(paths, options);
}

/** Reads and validates a model file once, for many calls of `detect`. */
export async function readModel(path: string): Promise<Model> {
  return (await import("../detection/model-file.js")).readModel(path);
}
