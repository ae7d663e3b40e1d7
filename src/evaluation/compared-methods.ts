/** Which methods an evaluation compares, with which models and settings. */

import { UsageError } from "../common/errors.js";
import { givenKeys } from "../common/option-table.js";
import { ignoredOptionError } from "../common/option-text.js";
import { ignoredOptions, refuseIgnoredOptions } from "../detection/contradictions.js";
import { createDetector } from "../detection/detector.js";
import { type Model, modelFor } from "../detection/methods.js";
import { METHOD_NAMES, type MethodName, type TrainingOptions } from "../detection/options.js";
import { checkSupervisedOptions, ignoredSupervisedKeys, SUPERVISED_OPTIONS } from "../supervised/options.js";
import { PAPERS, SYSTEMS } from "../supervised/systems.js";
import type { EvaluateOptions } from "./options.js";
import type { MethodResult } from "./types.js";

/** A row of the table. */
export interface ComparedMethod {
  readonly name: string;
  readonly method: MethodName;
  /** Only those that the method heeds. */
  readonly options: TrainingOptions;
  /** Absent when one is fitted for each fold. */
  readonly model?: Model;
  readonly origin: MethodResult["model"];
}

const BUILT_IN: readonly MethodName[] = ["plus", "3pro"];
const REFITTED_NAMES: Partial<Record<MethodName, string>> = { plus: "plus-adapted", "3pro": "3pro-refitted" };

/** The methods, and the options with what a model implies. Refuses what no method would heed. */
export async function comparedMethods(
  given: EvaluateOptions,
): Promise<{ compared: ComparedMethod[]; options: EvaluateOptions }> {
  const own = given.model === undefined ? undefined : await modelFor({ model: given.model });
  const methods = methodsOf(given, own);
  const focus = own ? (await createDetector(optionsFor(own.method, given), own)).options.focus : given.focus;
  const options = { ...given, focus };
  refuseUnheeded(methods, options);
  if (options.audioAlone) refuseWordSystems(methods, options, own);

  const compared: ComparedMethod[] = [];
  for (const method of methods) {
    // The user's own plus model is also what adapting starts from.
    const settings = { ...optionsFor(method, options), ...(method === own?.method && { model: given.model }) };
    const row = { name: method, method, options: settings, origin: "folds" } as const;
    if (method === own?.method) compared.push({ ...row, model: own, origin: "file" });
    else if (BUILT_IN.includes(method)) compared.push({ ...row, model: await modelFor(settings), origin: "built-in" });
    else compared.push(row);
    const refitted = options.refit && REFITTED_NAMES[method];
    if (refitted) compared.push({ ...row, name: refitted });
    if (options.byCue && method !== "plus" && method !== "3pro") {
      const { cuesOf } = await import("../supervised/index.js");
      for (const cue of cuesOf(method, settings)) {
        compared.push({ ...row, name: `${method}-${cue}`, options: { ...settings, cues: [cue] } });
      }
    }
  }
  refuseIdleFolds(compared, options);
  return { compared, options };
}

export function optionsFor(method: MethodName, given: EvaluateOptions): TrainingOptions {
  const options = { ...given, method, model: undefined };
  const ignored = [...ignoredOptions(method, options).map(({ key }) => key), ...ignoredSupervisedKeys(method, options)];
  return { ...options, ...Object.fromEntries(ignored.map((key) => [key, undefined])) };
}

function methodsOf({ method: named, model }: EvaluateOptions, own?: Model): MethodName[] {
  const listed = named?.flatMap((name) => (name === "all" ? METHOD_NAMES : name));
  const methods = [...new Set(listed ?? (own ? [own.method, ...BUILT_IN] : BUILT_IN))];
  if (!own) return methods;
  if (!methods.includes(own.method)) {
    throw new UsageError(`${model} is a model for --method ${own.method}, not for ${methods}. Leave out --method.`);
  }
  const other = methods.find((method) => method !== own.method && !BUILT_IN.includes(method));
  if (other) throw new UsageError(`--model scores one trained model, and ${other} has none. Evaluate it apart.`);
  return methods;
}

function refuseUnheeded(methods: readonly MethodName[], given: EvaluateOptions): void {
  const options = { ...given, method: undefined };
  const isHeeded = (key: string) =>
    methods.some((method) => !ignoredOptions(method, options).some((ignored) => ignored.key === key));
  const last = methods[methods.length - 1];
  const heeded = ignoredOptions(last, options).filter(({ key }) => isHeeded(key));
  refuseIgnoredOptions(last, { ...options, ...Object.fromEntries(heeded.map(({ key }) => [key, undefined])) });
  checkSupervisedOptions(methods, options);

  const tuning = givenKeys(SUPERVISED_OPTIONS, options).find((key) => key !== "seed");
  if (tuning && options.model)
    throw ignoredOptionError(tuning, "shapes a model in training, and --model is already trained");
  if (options.refit && !methods.some((method) => BUILT_IN.includes(method)))
    throw ignoredOptionError("refit", "is for plus and 3pro");
  if (options.byCue && (options.model || methods.every((method) => BUILT_IN.includes(method))))
    throw ignoredOptionError("byCue", "is for a supervised --method that is fitted by folds");
  if (options.byCue && options.cues) throw ignoredOptionError("cues", "fixes what --by-cue varies");
  if (options.learningCurve && !methods.includes("plus"))
    throw ignoredOptionError("learningCurve", "is for --method plus");
  if (options.sweep && !methods.includes("3pro")) throw ignoredOptionError("sweep", "is for --method 3pro");
  if (options.audioAlone && (options.decoding === "word" || options.lambda !== undefined)) {
    throw new UsageError("--audio-alone hides the words, which word decoding and --lambda need. Leave one out.");
  }
}

function refuseWordSystems(methods: readonly MethodName[], options: EvaluateOptions, own?: Model): void {
  const unitOf = (method: MethodName) => {
    if (method === "plus" || method === "3pro") return undefined;
    return own && "unit" in own
      ? own.unit
      : (options.unit ?? PAPERS[options.features ?? SYSTEMS[method].features].unit);
  };
  const system = methods.find((method) => unitOf(method) === "word");
  if (system) {
    throw new UsageError(`${system} measures whole words, which --audio-alone hides. Train it with --unit syllable.`);
  }
}

function refuseIdleFolds(compared: readonly ComparedMethod[], options: EvaluateOptions): void {
  const { folds, foldCount, repeats, learningCurve } = options;
  if ((folds || foldCount) && !learningCurve && compared.every(({ model }) => model)) {
    throw ignoredOptionError(
      folds ? "folds" : "foldCount",
      "needs something to fit, such as --refit or a supervised --method",
    );
  }
  if (foldCount && folds === "random")
    throw ignoredOptionError("foldCount", "has no part in random splits (see --repeats)");
  if (repeats && folds !== "random" && !learningCurve)
    throw ignoredOptionError("repeats", "is for --folds random and --learning-curve");
}
