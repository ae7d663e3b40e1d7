/** With `systems.ts` and `cues.ts`, the only part of `supervised/` that a plain `detect` loads. */

import { givenKeys, type OptionTable, type OptionValues } from "../common/option-table.js";
import { ignoredOptionError } from "../common/option-text.js";
import { CUE_NAMES } from "./cues.js";
import { FEATURE_SET_NAMES, INTEGRATION_NAMES, PAPERS, SYSTEMS, type SystemName, UNIT_NAMES } from "./systems.js";

export { SYSTEM_NAMES } from "./systems.js";

/** What is measured, and on which units. */
export const FEATURE_OPTIONS = {
  features: { kind: "choice", choices: FEATURE_SET_NAMES, help: "the feature set" },
  unit: { kind: "choice", choices: UNIT_NAMES, help: "what is measured (default: as in the feature set's paper)" },
  unitLength: {
    kind: "number",
    value: "SECONDS",
    min: 0.05,
    max: 1,
    default: 0.15,
    help: "length of --unit window",
  },
  impute: {
    kind: "choice",
    choices: ["median", "contour"],
    default: "median",
    help: "cho features: give an unvoiced unit its utterance's median, or the interpolated pitch",
  },
} as const satisfies OptionTable;

const count = (min: number, max: number, help: string) =>
  ({ kind: "number", value: "N", min, max, integer: true, help }) as const;
const positive = (help: string) => ({ kind: "number", value: "X", min: 0.001, max: 1000, help }) as const;

const TUNING_OPTIONS = {
  neighbours: count(1, 1000, "knn, memory: how many neighbours vote"),
  cost: positive("svm, lssvm: the cost C of an error"),
  kernelWidth: positive("svm, lssvm: width of the RBF kernel, as a multiple of the data's spread"),
  gates: count(1, 200, "cnf, ldcnf, mlp: neurons in the hidden layer"),
  states: count(1, 8, "ldcrf, ldcnf: hidden states for each label"),
  penalty: positive("crf, cnf, ldcrf, ldcnf, mlp: strength of the L2 penalty"),
  trees: count(1, 5000, "forest: how many trees"),
} as const satisfies OptionTable;

export const SUPERVISED_OPTIONS = {
  ...FEATURE_OPTIONS,
  context: count(0, 5, "neighbours on each side whose features a unit also gets (default: the feature set's own)"),
  integration: {
    kind: "choice",
    choices: INTEGRATION_NAMES,
    help: "how smaller units decide their word (default: the feature set's own)",
  },
  cues: { kind: "list", value: "LIST", choices: CUE_NAMES, help: `use only the features of ${CUE_NAMES.join(", ")}` },
  prune: {
    kind: "number",
    value: "R",
    min: 0.1,
    max: 1,
    help: "drop a feature that correlates above R with a more telling one (default: keep all)",
  },
  ...TUNING_OPTIONS,
  seed: { ...count(0, 2 ** 31, "seed of everything random"), default: 1 },
} as const satisfies OptionTable;

export type FeatureOptions = OptionValues<typeof FEATURE_OPTIONS>;
export type SupervisedOptions = OptionValues<typeof SUPERVISED_OPTIONS> & {
  /** False saves time on a model for the examples' own voices only, by not fitting it for files with fewer tiers. */
  readonly fallbacks?: boolean;
};

/** Throws a UsageError for an option that every one of the methods would ignore. `--seed` suits any method. */
export function checkSupervisedOptions(methods: readonly string[], options: SupervisedOptions): void {
  for (const key of givenKeys(SUPERVISED_OPTIONS, options)) {
    const reasons = methods.map((method) => reasonToIgnore(key, method, options));
    if (reasons.every(Boolean)) throw ignoredOptionError(key, reasons[0] ?? "needs a supervised --method");
  }
}

/** The given options that a method would ignore. */
export function ignoredSupervisedKeys(method: string, options: SupervisedOptions): string[] {
  return givenKeys(SUPERVISED_OPTIONS, options).filter((key) => reasonToIgnore(key, method, options));
}

/** The same check for a table of features, which involves no method. */
export function checkFeatureOptions(options: FeatureOptions): void {
  for (const key of givenKeys(FEATURE_OPTIONS, options)) {
    const reason = options.features ? unmetNeed(key, options.features, options) : "needs --features";
    if (reason) throw ignoredOptionError(key, reason);
  }
}

function reasonToIgnore(key: string, method: string, options: SupervisedOptions): string | undefined {
  if (key === "seed") return undefined;
  if (!Object.hasOwn(SYSTEMS, method)) return `is for the supervised systems, not for ${method}`;
  const system = SYSTEMS[method as SystemName];
  if (key in TUNING_OPTIONS && !(key in system.tuning)) {
    const users = Object.entries(SYSTEMS).filter(([, { tuning }]) => key in tuning);
    return `is for ${users.map(([name]) => name).join(", ")}, not for ${method}`;
  }
  return unmetNeed(key, options.features ?? system.features, options);
}

function unmetNeed(key: string, features: keyof typeof PAPERS, options: FeatureOptions): string | undefined {
  const unit = options.unit ?? PAPERS[features].unit;
  if (key === "unitLength" && unit !== "window") return "needs --unit window";
  if (key === "impute" && !PAPERS[features].imputes) return "needs --features cho or cho-extended";
  if (key === "integration" && unit === "word") return "needs a --unit smaller than the word";
  return undefined;
}
