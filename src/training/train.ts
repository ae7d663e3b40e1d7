/** Fits a model to recordings: the published method's counts without labels, any other method with them. */

import { basename } from "node:path";
import { InputError, UsageError } from "../common/errors.js";
import { checkOptions, flagOf, givenKeys } from "../common/option-table.js";
import { citedSettings, ignoredOptionError } from "../common/option-text.js";
import { rounded } from "../common/rounding.js";
import { durationOf } from "../common/span.js";
import { sum } from "../common/statistics.js";
import { VERSION } from "../common/version.js";
import { refuseIgnoredOptions } from "../detection/contradictions.js";
import { type Model, modelFor, trainModel } from "../detection/methods.js";
import { serialiseModel } from "../detection/model-file.js";
import type { MethodName } from "../detection/options.js";
import type { TrainingRecord } from "../detection/training-record.js";
import { checkDestination, MODEL } from "../files/destination.js";
import type { Failure } from "../files/failures.js";
import { filesOf, findInputs } from "../files/inputs.js";
import type { Input } from "../files/types.js";
import { writeUserFile } from "../files/write.js";
import { DECISION_OPTIONS } from "../prominence/options.js";
import { checkSupervisedOptions } from "../supervised/options.js";
import { isPairwise } from "./annotators.js";
import { casesOf } from "./cases.js";
import type { Coverage } from "./coverage.js";
import { checkLabels, coverageOf } from "./coverage.js";
import { firstAndMore, loadExamples, loadVoices } from "./examples.js";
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
  const inputs = await findInputs(paths, { ...options, purpose: "read" });
  const { output: path, replace, model: base } = options;
  const destination = path ? { path, kind: MODEL, replace, sources: filesOf(inputs, base) } : undefined;
  if (destination) checkDestination(destination);
  const { recordings, ...fitted } = await (method === "3pro"
    ? count(inputs, options, runStage)
    : learn(method, inputs, options, runStage));
  const model = { ...fitted.model, training: await recordOf({ ...fitted, recordings }, options) };
  if (destination) await writeUserFile(destination, serialiseModel(model));
  return { ...fitted, model };
}

type Fitted = Training & { readonly recordings: number };

async function count(inputs: readonly Input[], options: TrainOptions, runStage: RunStage): Promise<Fitted> {
  const { examples, notes, failures } = await runStage("Reading", (progress) => loadVoices(inputs, options, progress));
  const seconds = sum(examples.flatMap(({ voice }) => voice.utterances.map(durationOf)));
  const recordings = new Set(examples.map(({ recording }) => recording)).size;
  return { model: await trainModel("3pro", examples, options), seconds, recordings, notes, failures };
}

async function learn(
  method: MethodName,
  inputs: readonly Input[],
  given: TrainOptions,
  runStage: RunStage,
): Promise<Fitted> {
  const options = { ...given, ...(isPairwise(given) && ({ combine: "majority" } as const)) };
  const corpus = await runStage("Reading", (progress) => loadExamples(inputs, options, progress));
  const { examples, leftOut, notes, failures } = corpus;
  if (corpus.isUnchecked) {
    throw new InputError(
      `${firstAndMore([...new Set(examples.map(({ recording }) => recording))])}: The labels are 3PRO's own output, ` +
        "unchanged, so there is nothing to learn. Correct them first or, if you found them all right, add --all-checked.",
    );
  }
  const cases = casesOf(examples, {});
  checkLabels(cases, options);
  const model = await runStage("Training", (progress) => trainModel(method, examples, options, progress));
  const seconds = sum(cases.map(({ utterance }) => durationOf(utterance)));
  const material = coverageOf(cases, leftOut, options);
  return { model, seconds, recordings: material.recordings, material, notes, failures };
}

/** Models are passed around, so this holds counts and no names of recordings or folders. */
async function recordOf({ seconds, recordings, material }: Fitted, options: TrainOptions): Promise<TrainingRecord> {
  const { output: _output, replace: _replace, model, ...settings } = options;
  return {
    version: VERSION,
    recordings,
    seconds: rounded(seconds, 1),
    ...(material && { labels: labelsRecordOf(material) }),
    settings: citedSettings(TRAIN_OPTIONS, settings),
    ...(model && { base: { name: basename(model), training: (await modelFor({ model })).training } }),
  };
}

function labelsRecordOf({ reference, unit, units, prominentUnits, speakers }: Coverage): TrainingRecord["labels"] {
  return { reference, unit, units, prominentUnits, speakers };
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
