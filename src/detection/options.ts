/** The options of detection, which the command line, the library, Praat and ELAN share. */
import { UsageError } from "../common/errors.js";
import type { OptionTable, OptionValues } from "../common/option-table.js";
import { DECISION_OPTIONS, PUBLISHED_OPTIONS } from "../prominence/options.js";
import { DEFAULT_RANGE } from "../signal/yaapt/range.js";
import { type SupervisedOptions, SYSTEM_NAMES } from "../supervised/options.js";
import { OUTPUT_OPTIONS } from "./outputs.js";

export const METHOD_NAMES = ["plus", "3pro", ...SYSTEM_NAMES] as const;
export type MethodName = (typeof METHOD_NAMES)[number];

export const PITCH_OPTIONS = {
  pitchFloor: {
    kind: "number",
    value: "HZ",
    min: 40,
    max: 500,
    default: DEFAULT_RANGE.floor,
    help: "lowest pitch to look for",
  },
  pitchCeiling: {
    kind: "number",
    value: "HZ",
    min: 100,
    max: 1000,
    default: DEFAULT_RANGE.ceiling,
    help: "highest pitch to look for",
  },
} as const satisfies OptionTable;

/** How a recording is divided into speakers and utterances, and measured. */
export const RECORDING_OPTIONS = {
  tier: {
    kind: "list",
    value: "NAME",
    help: "the words, or any other units; repeatable (default: one word tier for each speaker)",
  },
  utteranceTier: {
    kind: "text",
    value: "NAME",
    help: "the utterances (default: an EAF word tier's parent, else cut at pauses)",
  },
  minPause: {
    kind: "number",
    value: "SECONDS",
    min: 0.01,
    max: 60,
    default: 0.3,
    help: "shortest pause that ends an utterance",
  },
  channel: {
    kind: "number",
    value: "N",
    min: 1,
    max: 64,
    integer: true,
    help: "the channel to analyse (default: the one that carries each voice)",
  },
  trustAnnotation: { kind: "flag", help: "take the annotation as it is, without checking or refining it by ear" },
  ...PITCH_OPTIONS,
} as const satisfies OptionTable;

export const METHOD_OPTIONS = {
  method: {
    kind: "choice",
    choices: METHOD_NAMES,
    help: "plus is 3PRO+, 3pro is as published, the rest need a model (default: plus, or the model's own)",
  },
  decoding: {
    kind: "choice",
    choices: ["word", "window"],
    help: "score given intervals, or find prominences without them (default: word when there are timed words)",
  },
  model: { kind: "text", value: "FILE", help: "a model from 3pro train (default: the built-in one)" },
  ...DECISION_OPTIONS,
  ...PUBLISHED_OPTIONS,
} as const satisfies OptionTable;

export const NEW_TIER_OPTIONS = {
  outputTier: {
    kind: "text",
    value: "NAME",
    help: "the new tier's name (default: prominence, keeping a speaker affix)",
  },
  ...OUTPUT_OPTIONS,
} as const satisfies OptionTable;

export const DETECT_OPTIONS = {
  ...METHOD_OPTIONS,
  ...RECORDING_OPTIONS,
  ...NEW_TIER_OPTIONS,
} as const satisfies OptionTable;

export type RecordingOptions = OptionValues<typeof RECORDING_OPTIONS>;
export type MethodOptions = OptionValues<typeof METHOD_OPTIONS>;
export type DetectOptions = OptionValues<typeof DETECT_OPTIONS> & {
  /** Stops after aligning, so that the words are the only output. */
  readonly alignOnly?: boolean;
};
/** What shapes a model. `model` names one to start from. */
export type TrainingOptions = MethodOptions & SupervisedOptions;

export function pitchRangeOf(options: RecordingOptions): { floor: number; ceiling: number } {
  const { pitchFloor = PITCH_OPTIONS.pitchFloor.default, pitchCeiling = PITCH_OPTIONS.pitchCeiling.default } = options;
  if (pitchCeiling < 1.2 * pitchFloor) {
    throw new UsageError(`--pitch-ceiling (${pitchCeiling} Hz) must lie well above --pitch-floor (${pitchFloor} Hz).`);
  }
  return { floor: pitchFloor, ceiling: pitchCeiling };
}
