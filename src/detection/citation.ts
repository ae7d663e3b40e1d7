import { flagOf, givenKeys, type OptionSpec, parseOption } from "../common/option-table.js";
import { settingsText } from "../common/option-text.js";
import { VERSION } from "../common/version.js";
import { DECISION_OPTIONS, PUBLISHED_OPTIONS } from "../prominence/options.js";
import { DEFAULT_FEATURES, shapeFor } from "../prominence/published/model.js";
import {
  type DetectOptions,
  METHOD_NAMES,
  METHOD_OPTIONS,
  type MethodName,
  PITCH_OPTIONS,
  RECORDING_OPTIONS,
} from "./options.js";

const CITED_OPTIONS = { ...METHOD_OPTIONS, ...RECORDING_OPTIONS };

/** Version, method, model and every setting that shapes the result, defaults included, on one line. */
export function citationOf(method: MethodName, modelName: string, options: DetectOptions): string {
  if (options.alignOnly) return `3PRO ${VERSION}; built-in aligner`;
  return `3PRO ${VERSION}; method ${method}; model ${modelName}; ${settingsOf(method, options)}`;
}

/** The options that give a citation, with the model's name in place of its path. Undefined for any other text. */
export function citedOptions(citation: string): DetectOptions | undefined {
  const [, name, model, settings] = /^3PRO [^;]+; method (\S+); model (.+?); (.+)$/.exec(citation) ?? [];
  const method = METHOD_NAMES.find((known) => known === name);
  if (!method) return undefined;
  const defaults = settingsOf(method, {}).split(", ");
  const given = settings.split(", ").filter((setting) => !defaults.includes(setting));
  const values = Object.entries<OptionSpec>(CITED_OPTIONS).flatMap(([key, spec]) => {
    const prefix = `${flagOf(key).slice(2)} `;
    const text = given.find((setting) => `${setting} `.startsWith(prefix))?.slice(prefix.length);
    if (text === undefined) return [];
    return [[key, spec.kind === "flag" || (spec.kind === "list" ? text.split(",") : parseOption(spec, text))]];
  });
  const options = { ...Object.fromEntries(values), method, ...(model !== "built-in" && { model }) };
  return settingsOf(method, options) === settings ? options : undefined;
}

export function settingsOf(method: MethodName, options: DetectOptions): string {
  const settings: Record<string, unknown> = { ...defaultsOf(method, options) };
  for (const key of givenKeys(CITED_OPTIONS, options)) settings[key] = options[key as keyof DetectOptions];
  const listed = Object.entries(settings).filter(([key]) => key !== "method" && key !== "model");
  return settingsText(listed);
}

function defaultsOf(method: MethodName, options: DetectOptions): object {
  const common = {
    minPause: RECORDING_OPTIONS.minPause.default,
    pitchFloor: PITCH_OPTIONS.pitchFloor.default,
    pitchCeiling: PITCH_OPTIONS.pitchCeiling.default,
  };
  if (method !== "3pro") return options.focus ? common : { threshold: DECISION_OPTIONS.threshold.default, ...common };
  const { decoding } = options;
  const [word, window] = [shapeFor("word", options), shapeFor("window", options)];
  const byDecoding = (key: "size" | "order") =>
    decoding ? shapeFor(decoding, options)[key] : `${word[key]} (word) or ${window[key]} (window)`;
  return {
    tracks: DEFAULT_FEATURES,
    codebookSize: byDecoding("size"),
    order: byDecoding("order"),
    ...(decoding !== "window" && { lambda: PUBLISHED_OPTIONS.lambda.default }),
    ...(decoding !== "word" && { window: PUBLISHED_OPTIONS.window.default, delta: PUBLISHED_OPTIONS.delta.default }),
    ...common,
  };
}
