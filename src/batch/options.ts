/** The options for a batch and its results. Light, because every command line loads it. */

import type { OptionTable, OptionValues } from "../common/option-table.js";
import type { DetectOptions } from "../detection/options.js";
import type { InputOptions } from "../files/options.js";
import type { TableOptions } from "../tables/options.js";

export const OUTPUT_OPTIONS = {
  outDir: {
    kind: "text",
    value: "DIR",
    help: "write results there, under the inputs' names and subfolders (default: NAME.prominence.* beside each input)",
  },
  inPlace: { kind: "flag", help: "write the tier back into the input file" },
  replace: {
    kind: "flag",
    help: "replace our tier where it differs (every other tier stays), and a --table that 3PRO did not write",
  },
  format: {
    kind: "choice",
    choices: ["textgrid", "eaf"],
    help: "the format of the results (default: the input's, or textgrid for audio alone)",
  },
  table: {
    kind: "text",
    value: "FILE",
    help: "also one row per unit: .csv, .tsv or .json; - is CSV on standard output",
  },
  show: { kind: "flag", help: "print the words with the prominent ones picked out, and write no TextGrid or EAF" },
} as const satisfies OptionTable;

export const BATCH_OPTIONS = {
  skipExisting: { kind: "flag", help: "pass over inputs whose result already has our tier" },
  shard: { kind: "text", value: "I/N", help: "do only the I-th of N equal parts of the inputs, counting from 1" },
  jobs: { kind: "number", value: "N", min: 1, max: 256, integer: true, help: "threads (default: as many as help)" },
} as const satisfies OptionTable;

export type BatchOptions = DetectOptions &
  InputOptions &
  TableOptions &
  OptionValues<typeof OUTPUT_OPTIONS> &
  OptionValues<typeof BATCH_OPTIONS> & {
    /** Gathers the whole table even when no file is named for it. */
    readonly allColumns?: boolean;
  };
