/** Fits a model to recordings: the published method's counts without labels, any other method with them. */

import { UsageError } from "../common/errors.js";
import { checkOptions, flagOf, givenKeys } from "../common/option-table.js";
import { ignoredOptionError } from "../common/option-text.js";
import { durationOf } from "../common/span.js";
import { sum } from "../common/statistics.js";
import { refuseIgnoredOptions } from "../detection/contradictions.js";
import { type Model, modelFor, trainModel } from "../detection/methods.js";
import { serialiseModel } from "../detection/model-file.js";
import type { MethodName } from "../detection/options.js";
import type { Failure } from "../files/failures.js";
import { writeAtomically } from "../files/write.js";
import { DECISION_OPTIONS } from "../prominence/options.js";
import { checkSupervisedOptions } from "../supervised/options.js";
import { casesOf } from "./cases.js";
import type { Coverage } from "./coverage.js";
import { checkLabels, coverageOf } from "./coverage.js";
import { checkDestination } from "./destination.js";
import { loadExamples, loadVoices } from "./examples.js";
import { REFERENCE_OPTIONS, TRAIN_OPTIONS, type TrainOptions } from "./options.js";
import { type RunStage, silently } from "./stages.js";

export interface Training {
  readonly model: Model;
  /** How much speech it learned from. */
  readonly seconds: number;
  /** What the labels cover. Absent for 3pro, which learns without them. */
  readonly material?: Coverage;
  readonly notes: readonly string[];
  /** The files that could not be read. The model is fitted to the rest. */
  readonly failures: readonly Failure[];
}

/** Also writes the model, when the options name an `output`. */
export async function train(
  paths: readonly string[],
  options: TrainOptions,
  runStage: RunStage = silently,
): Promise<Training> {
  checkOptions(TRAIN_OPTIONS, options);
  const method = options.method ?? (options.reference || options.model ? "plus" : "3pro");
  await checkTraining(method, options);
  if (options.output) await checkDestination(options.output, "--output", paths, options);
  const training = await (method === "3pro"
    ? count(paths, options, runStage)
    : learn(method, paths, options, runStage));
  if (options.output) await writeAtomically(options.output, serialiseModel(training.model));
  return training;
}

async function count(paths: readonly string[], options: TrainOptions, runStage: RunStage): Promise<Training> {
  const { examples, notes, failures } = await runStage("Reading", (progress) => loadVoices(paths, options, progress));
  const seconds = sum(examples.flatMap(({ voice }) => voice.utterances.map(durationOf)));
  return { model: await trainModel("3pro", examples, options), seconds, notes, failures };
}

async function learn(
  method: MethodName,
  paths: readonly string[],
  options: TrainOptions,
  runStage: RunStage,
): Promise<Training> {
  const labelled = await runStage("Reading", (progress) => loadExamples(paths, options, progress));
  const { examples, notes, failures } = labelled;
  const cases = casesOf(examples, {});
  checkLabels(cases, options);
  const model = await runStage("Training", (progress) => trainModel(method, examples, options, progress));
  const seconds = sum(cases.map(({ utterance }) => durationOf(utterance)));
  return { model, seconds, material: coverageOf(cases, labelled, options), notes, failures };
}

async function checkTraining(method: MethodName, options: TrainOptions): Promise<void> {
  refuseIgnoredOptions(method, options);
  checkSupervisedOptions([method], options);
  if (method === "3pro") {
    const [needless] = givenKeys({ ...REFERENCE_OPTIONS, ...DECISION_OPTIONS }, options);
    if (needless) {
      throw new UsageError(
        `3pro learns without labels, so ${flagOf(needless)} would be ignored. Leave it out, or fit --method plus to a --reference.`,
      );
    }
  } else if (!options.reference) {
    throw new UsageError(`${method} learns from labels. Name the tier that holds them, as in --reference gold.`);
  } else if (options.decoding) {
    throw ignoredOptionError("decoding", "is for training 3pro");
  }
  if (!options.model) return;
  if (method !== "plus")
    throw new UsageError(`Only plus can start from a --model, and ${method} cannot. Leave it out.`);
  await modelFor({ method, model: options.model });
}
