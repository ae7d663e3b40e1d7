/** The options of `train`. Light, because every command line loads it. */
import type { OptionTable, OptionValues } from "../common/option-table.js";
import { METHOD_OPTIONS, RECORDING_OPTIONS } from "../detection/options.js";
import { INPUT_OPTIONS, REPLACE_OPTION } from "../files/options.js";
import { DECISION_OPTIONS, PUBLISHED_OPTIONS } from "../prominence/options.js";
import { SUPERVISED_OPTIONS } from "../supervised/options.js";

export const REFERENCE_OPTIONS = {
  reference: { kind: "list", value: "TIER", help: "the tier with people's labels; repeat it for several annotators" },
  combine: {
    kind: "choice",
    choices: ["union", "majority", "best-three", "average"],
    help: "make one reference of several (default: evaluate gives the mean over them, train uses the majority)",
  },
  minShare: {
    kind: "number",
    value: "X",
    min: 0.01,
    max: 1,
    help: "prominent when at least this share of the annotators says so, such as 0.8",
  },
  label: {
    kind: "list",
    value: "LABEL=MEANING",
    help: "what an unclear label means: none, weak, prominent, or skip to leave its word out; repeatable",
  },
  allLabelled: { kind: "flag", help: "also count the speech before a file's first label and after its last" },
  allChecked: { kind: "flag", help: "also count the results in which you found no label to change" },
} as const satisfies OptionTable;

export const SOURCE_OPTIONS = { ...RECORDING_OPTIONS, ...INPUT_OPTIONS } as const satisfies OptionTable;

const { default: _inDetection, ...LEVELS } = DECISION_OPTIONS.levels;

export const FITTING_OPTIONS = {
  output: { kind: "text", value: "MODEL.json", help: "where to write the model" },
  ...REPLACE_OPTION,
  method: { ...METHOD_OPTIONS.method, help: "what to fit (default: plus with --reference, else 3pro)" },
  model: { kind: "text", value: "FILE", help: "plus: a model to adapt further (default: the built-in one)" },
  focus: { kind: "flag", help: "learn to find the one focused word of each utterance" },
  levels: { ...LEVELS, help: "2, or 3 to learn strong, weak and none (default: 3 when the labels have them)" },
  decoding: { ...METHOD_OPTIONS.decoding, help: "3pro: count for this decoding only (default: both)" },
  codebookSize: PUBLISHED_OPTIONS.codebookSize,
  order: PUBLISHED_OPTIONS.order,
  tracks: { ...PUBLISHED_OPTIONS.tracks, help: "3pro: any of energy,f0,tilt (default: all three)" },
} as const satisfies OptionTable;

export const TRAIN_OPTIONS = { ...FITTING_OPTIONS, ...REFERENCE_OPTIONS, ...SOURCE_OPTIONS, ...SUPERVISED_OPTIONS };

export type ReferenceOptions = OptionValues<typeof REFERENCE_OPTIONS>;
export type ExampleOptions = ReferenceOptions &
  OptionValues<typeof SOURCE_OPTIONS> & { readonly focus?: boolean; readonly model?: string };
export type TrainOptions = OptionValues<typeof TRAIN_OPTIONS>;
