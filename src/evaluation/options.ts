/** The options of `train` and `evaluate`. Light, because every command line loads it. */
import type { OptionTable, OptionValues } from "../common/option-table.js";
import { METHOD_NAMES, METHOD_OPTIONS, RECORDING_OPTIONS } from "../detection/options.js";
import { INPUT_OPTIONS } from "../files/options.js";
import { DECISION_OPTIONS, PUBLISHED_OPTIONS } from "../prominence/options.js";
import { SUPERVISED_OPTIONS } from "../supervised/options.js";

export const REFERENCE_OPTIONS = {
  reference: { kind: "list", value: "TIER", help: "the tier with people's labels; repeat it for several annotators" },
  combine: {
    kind: "choice",
    choices: ["union", "majority", "best-three"],
    help: "make one reference of several (default: evaluate gives the mean over them, train uses the majority)",
  },
  minShare: {
    kind: "number",
    value: "X",
    min: 0.01,
    max: 1,
    help: "prominent when at least this share of the annotators says so, such as 0.8",
  },
  allLabelled: { kind: "flag", help: "also count the utterances that hold no reference label, as not prominent" },
} as const satisfies OptionTable;

export const SOURCE_OPTIONS = { ...RECORDING_OPTIONS, ...INPUT_OPTIONS } as const satisfies OptionTable;

const { default: _inDetection, ...LEVELS } = DECISION_OPTIONS.levels;

export const FITTING_OPTIONS = {
  output: { kind: "text", value: "MODEL.json", help: "where to write the model" },
  method: { ...METHOD_OPTIONS.method, help: "what to fit (default: plus with --reference, else 3pro)" },
  model: { kind: "text", value: "FILE", help: "plus: a model to adapt further (default: the built-in one)" },
  focus: { kind: "flag", help: "learn to find the one focused word of each utterance" },
  levels: { ...LEVELS, help: "2, or 3 to learn strong, weak and none (default: 3 when the labels have them)" },
  decoding: { ...METHOD_OPTIONS.decoding, help: "3pro: count for this decoding only (default: both)" },
  codebookSize: PUBLISHED_OPTIONS.codebookSize,
  order: PUBLISHED_OPTIONS.order,
  tracks: { ...PUBLISHED_OPTIONS.tracks, help: "3pro: any of energy,f0,tilt (default: all three)" },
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

export const TRAIN_OPTIONS = { ...FITTING_OPTIONS, ...REFERENCE_OPTIONS, ...SOURCE_OPTIONS, ...SUPERVISED_OPTIONS };
export const EVALUATE_OPTIONS = {
  ...REFERENCE_OPTIONS,
  ...COMPARED_OPTIONS,
  ...FOLD_OPTIONS,
  ...CURVE_OPTIONS,
  ...SOURCE_OPTIONS,
  ...SUPERVISED_OPTIONS,
};

export type ReferenceOptions = OptionValues<typeof REFERENCE_OPTIONS>;
export type ExampleOptions = ReferenceOptions & OptionValues<typeof SOURCE_OPTIONS> & { readonly focus?: boolean };
export type TrainOptions = OptionValues<typeof TRAIN_OPTIONS>;
export type EvaluateOptions = OptionValues<typeof EVALUATE_OPTIONS>;

export function seedOf(options: Pick<EvaluateOptions, "seed">): number {
  return options.seed ?? SUPERVISED_OPTIONS.seed.default;
}
