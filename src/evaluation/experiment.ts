import type { Input } from "../files/types.js";
import type { Case } from "../training/cases.js";
import type { Labelled, LabelledVoice } from "../training/examples.js";
import type { RunStage } from "../training/stages.js";
import type { EvaluateOptions } from "./options.js";
import type { Evaluation } from "./types.js";

/** One thing that `evaluate` can measure, with its options already checked. */
export type Experiment = (
  inputs: readonly Input[],
  runStage: RunStage,
) => Promise<{
  /** With what a model implies. */
  readonly options: EvaluateOptions;
  readonly labelled: Labelled<LabelledVoice>;
  readonly cases: readonly Case<LabelledVoice>[];
  readonly findings: Pick<Evaluation, "methods" | "comparisons" | "folds" | "sweeps" | "learningCurve">;
}>;
