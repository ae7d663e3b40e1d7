/** The options of `evaluate`. Light, because every command line loads it. */

import type { OptionTable, OptionValues } from "../common/option-table.js";
import { METHOD_NAMES, METHOD_OPTIONS } from "../detection/options.js";
import { SUPERVISED_OPTIONS } from "../supervised/options.js";
import { REFERENCE_OPTIONS, SOURCE_OPTIONS } from "../training/options.js";

export const TASK_OPTIONS = {
  boundaries: {
    kind: "flag",
    help: "score phrase boundaries: --reference holds phrases, boundary marks or break indices",
  },
  annotatorsAlone: { kind: "flag", help: "only compare the annotators with each other, which needs no recordings" },
} as const satisfies OptionTable;

export const COMPARED_OPTIONS = {
  ...METHOD_OPTIONS,
  method: {
    kind: "list",
    value: "LIST",
    choices: [...METHOD_NAMES, "all"],
    help: `any of ${METHOD_NAMES.join(", ")}, or all (default: plus,3pro)`,
  },
  model: { kind: "text", value: "FILE", help: "a model from 3pro train, scored as it is" },
  focus: { kind: "flag", help: "mark one word in each utterance, and report how often it is the right one" },
  audioAlone: { kind: "flag", help: "hide the words from the methods; a word is marked when it holds a marked peak" },
  scoreBy: {
    kind: "choice",
    choices: ["word", "syllable"],
    help: "the units that are counted (default: word when there are timed words)",
  },
} as const satisfies OptionTable;

export const FOLD_OPTIONS = {
  folds: {
    kind: "choice",
    choices: ["speaker", "recording", "utterance", "random"],
    help: "what a fitted method is tested apart by (default: the first of these that gives two folds)",
  },
  foldCount: {
    kind: "number",
    value: "N",
    min: 2,
    max: 1000,
    integer: true,
    default: 10,
    help: "the most folds to make",
  },
  repeats: {
    kind: "number",
    value: "N",
    min: 1,
    max: 1000,
    integer: true,
    help: "how many random splits (default: 20) or draws for the learning curve (default: 5)",
  },
  byCue: { kind: "flag", help: "also score each supervised system on duration, pitch, loudness and tilt alone" },
  refit: { kind: "flag", help: "also score plus adapted to your labels and 3pro with your counts, by folds" },
} as const satisfies OptionTable;

export const CURVE_OPTIONS = {
  sweep: {
    kind: "list",
    value: "NAME[=VALUES]",
    help: "3pro: vary lambda, window, codebook-size, order or tracks; repeatable; paper gives its Tables 2 to 5",
  },
  learningCurve: { kind: "flag", help: "adapt plus to 25, 50, 100... labelled words, by folds" },
} as const satisfies OptionTable;

export const EVALUATE_OPTIONS = {
  ...REFERENCE_OPTIONS,
  ...TASK_OPTIONS,
  ...COMPARED_OPTIONS,
  ...FOLD_OPTIONS,
  ...CURVE_OPTIONS,
  ...SOURCE_OPTIONS,
  ...SUPERVISED_OPTIONS,
};

export type EvaluateOptions = OptionValues<typeof EVALUATE_OPTIONS>;

export function seedOf(options: Pick<EvaluateOptions, "seed">): number {
  return options.seed ?? SUPERVISED_OPTIONS.seed.default;
}
