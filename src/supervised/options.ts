/** The only part of `supervised/` that a plain `detect` loads. */
import type { OptionTable, OptionValues } from "../common/option-table.js";

export const SYSTEM_NAMES = ["knn", "svm", "crf", "cnf", "ldcrf", "ldcnf", "memory", "lssvm", "mlp", "forest"] as const;
export type SystemName = (typeof SYSTEM_NAMES)[number];

export const SUPERVISED_OPTIONS = {
  seed: {
    kind: "number",
    value: "N",
    min: 0,
    max: 2 ** 31,
    integer: true,
    default: 1,
    help: "seed of everything random",
  },
} as const satisfies OptionTable;

export type SupervisedOptions = OptionValues<typeof SUPERVISED_OPTIONS>;
