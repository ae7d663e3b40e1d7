/** The public library. Nothing else in the package is public. */

export { type BatchSummary, runBatch as annotate } from "./batch/batch.js";
export type { Outcome } from "./batch/job.js";
export type { BatchOptions as AnnotateOptions } from "./batch/options.js";
export { InputError, ProminenceError, UsageError } from "./common/errors.js";
export type { Interval, Level, Span } from "./common/span.js";
export { VERSION } from "./common/version.js";
export type { FrameTable } from "./detection/frames.js";
export type { Model } from "./detection/methods.js";
export type { MethodName } from "./detection/options.js";
export type { EvaluateOptions } from "./evaluation/options.js";
export type { Evaluation, MethodResult } from "./evaluation/types.js";
export type { ExportResult } from "./export/export.js";
export type { ExportOptions } from "./export/options.js";
export type { Failure } from "./files/failures.js";
export { type Alignment, type AlignOptions, align, type TimedWord } from "./library/align.js";
export { detect, features, type Options, type Result, type ResultTier, type Unit } from "./library/detect.js";
export { evaluate, exportResults, methods, readModel, report, table, train } from "./library/on-demand.js";
export type { Methods, ResultOptions, WordTable } from "./library/results.js";
export type { Speech } from "./library/speech.js";
export type { ReportOptions } from "./report/options.js";
export type { ReportResult } from "./report/report.js";
export type { TrainOptions } from "./training/options.js";
export type { Training } from "./training/train.js";
