/** Training and using each method. The supervised systems and the large table of counts load only on demand. */

import { UsageError } from "../common/errors.js";
import { onlySpeech } from "../prominence/only-speech.js";
import type { PlusModel } from "../prominence/plus/model.js";
import { plusScorer } from "../prominence/plus/scorer.js";
import { type PublishedModel, trainPublished } from "../prominence/published/model.js";
import { publishedScorer } from "../prominence/published/scorer.js";
import type { Example, Progress, Scorer } from "../speech/voice.js";
import { checkSupervisedOptions } from "../supervised/options.js";
import type { SupervisedModel } from "../supervised/types.js";
import builtInPlus from "./built-in/plus.json";
import builtInCounts from "./built-in/published.json";
import { impliedDecoding } from "./contradictions.js";
import type { MethodName, MethodOptions, TrainingOptions } from "./options.js";
import type { TrainingRecord } from "./training-record.js";

export type Model = (PublishedModel | PlusModel | SupervisedModel) & { readonly training?: TrainingRecord };

/** Holds the paper's best Q and n for each decoding. */
export const DEFAULT_COUNTS = builtInCounts as PublishedModel;

/** For 3pro, pass the options, which may call for other counts than the default ones. */
export async function builtInModel(method: MethodName, options: MethodOptions = {}): Promise<Model> {
  if (method === "plus") return builtInPlus as PlusModel;
  if (method !== "3pro") {
    throw new UsageError(
      `--method ${method} needs a --model. Make one with: 3pro train FOLDER --method ${method} --reference TIER --output MODEL.json`,
    );
  }
  if (options.codebookSize === undefined && options.order === undefined) return DEFAULT_COUNTS;
  const { default: fine } = await import("./built-in/published-fine.json?raw");
  return { method, statistics: [...DEFAULT_COUNTS.statistics, ...JSON.parse(fine).statistics] };
}

/** The model that the options name, or the built-in one for their method. */
export async function modelFor(options: MethodOptions): Promise<Model> {
  if (!options.model) return builtInModel(options.method ?? "plus", options);
  const { readModel } = await import("./model-file.js");
  const model = await readModel(options.model);
  if (options.method && options.method !== model.method) {
    throw new UsageError(
      `${options.model} is a model for --method ${model.method}, not for ${options.method}. Leave out --method.`,
    );
  }
  return model;
}

/** 3pro learns from the voices alone, so its examples need no reference. */
export async function trainModel(
  method: "3pro",
  examples: readonly Pick<Example, "voice">[],
  options: TrainingOptions,
): Promise<Model>;
export async function trainModel(
  method: MethodName,
  examples: readonly Example[],
  options: TrainingOptions,
  progress?: Progress,
): Promise<Model>;
export async function trainModel(
  method: MethodName,
  examples: readonly Pick<Example, "voice">[],
  options: TrainingOptions,
  progress?: Progress,
): Promise<Model> {
  checkSupervisedOptions([method], options);
  if (method === "3pro")
    return trainPublished(
      examples.map(({ voice }) => voice),
      options,
    );
  const labelled = examples as readonly Example[];
  if (method === "plus") {
    const { adaptPlus } = await import("../prominence/plus/adaptation.js");
    return adaptPlus((await modelFor({ method, model: options.model })) as PlusModel, labelled, options);
  }
  const { trainSystem } = await import("../supervised/index.js");
  return trainSystem(method, labelled, options, progress);
}

export async function scorerOf(model: Model, options: MethodOptions): Promise<Scorer> {
  if (model.method === "3pro")
    return onlySpeech(publishedScorer(model, { ...options, decoding: impliedDecoding(options) }), options);
  if (model.method === "plus") return onlySpeech(plusScorer(model, options), options);
  const { systemScorer } = await import("../supervised/index.js");
  return onlySpeech(systemScorer(model, options), options);
}
