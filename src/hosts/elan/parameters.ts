/** The recognizer's controls in ELAN, in the order shown, and the options that they stand for. */
import { type OptionSpec, type OptionTable, parseOption } from "../../common/option-table.js";
import { DETECT_OPTIONS, type DetectOptions } from "../../detection/options.js";
import { OUTPUT_OPTIONS } from "../../detection/outputs.js";

export interface FileParameter {
  readonly direction: "input" | "output";
  readonly type: "audio" | "tier" | "auxiliary";
  readonly optional: boolean;
  readonly advanced?: true;
  readonly help: string;
}

export const FILES = {
  audio: { direction: "input", type: "audio", optional: false, help: "the recording" },
  words: { direction: "input", type: "tier", optional: true, help: "one speaker's sentences or words" },
  utterances: {
    direction: "input",
    type: "tier",
    optional: true,
    help: "for words: the tier of their sentences, if any",
  },
  model: { direction: "input", type: "auxiliary", optional: true, advanced: true, help: "a model from 3pro train" },
  output: { direction: "output", type: "tier", optional: false, help: "where ELAN picks up the new tiers" },
} as const satisfies Record<string, FileParameter>;

/** A control always has a value, so this one stands for leaving the option out. */
const AUTOMATIC = "automatic";

const OFFSET: OptionSpec = {
  kind: "number",
  value: "MS",
  min: 0,
  // ELAN passes numbers as 32-bit floats, which hold whole milliseconds only up to 4.6 hours.
  max: 16_000_000,
  integer: true,
  default: 0,
  help: "the recording's offset in milliseconds, as under Edit > Linked Files; with 0, 3PRO looks for it",
};

const OPTIONS = {
  threshold: DETECT_OPTIONS.threshold,
  levels: { ...DETECT_OPTIONS.levels, help: `levels: ${DETECT_OPTIONS.levels.help}` },
  focus: DETECT_OPTIONS.focus,
  ...OUTPUT_OPTIONS,
  method: {
    kind: "choice",
    choices: [AUTOMATIC, "plus", "3pro"],
    default: AUTOMATIC,
    help: "method: leave it automatic for the most accurate, or choose 3pro for that of the 2016 paper",
  },
  decoding: {
    kind: "choice",
    choices: [AUTOMATIC, "window"],
    default: AUTOMATIC,
    help: "words: leave it automatic to mark words, or choose window to mark syllables without using the text",
  },
  trustAnnotation: DETECT_OPTIONS.trustAnnotation,
  minPause: DETECT_OPTIONS.minPause,
  pitchFloor: DETECT_OPTIONS.pitchFloor,
  pitchCeiling: DETECT_OPTIONS.pitchCeiling,
} as const satisfies { [Key in keyof DetectOptions]: OptionSpec };

export const SETTINGS: OptionTable = { ...OPTIONS, offset: OFFSET };

/**
 * The settings that the user changed. ELAN sends every control's value, and one left at its default must not count as
 * given: a method that has no threshold would refuse it.
 */
export function changedSettings(values: ReadonlyMap<string, string>): DetectOptions & { readonly offset?: number } {
  const changed: Record<string, unknown> = {};
  for (const [key, spec] of Object.entries(SETTINGS)) {
    const text = values.get(key)?.trim();
    if (!text) continue;
    const parsed = parseOption(spec, text);
    const value = typeof parsed === "number" ? withoutFloatNoise(parsed, spec) : parsed;
    if (value !== ("default" in spec ? spec.default : false)) changed[key] = value;
  }
  return changed;
}

/** A slider can send 0.3 as 0.29999998. */
function withoutFloatNoise(value: number, spec: OptionSpec): number {
  return "integer" in spec ? Math.round(value) : Number(value.toPrecision(6));
}
