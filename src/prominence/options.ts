import type { OptionTable, OptionValues } from "../common/option-table.js";

export const FEATURES = ["energy", "f0", "tilt"] as const;
export type Feature = (typeof FEATURES)[number];

/** The parameters of the published method. Q and n default to the paper's best for each decoding. */
export const PUBLISHED_OPTIONS = {
  lambda: {
    kind: "number",
    value: "X",
    min: -10,
    max: 10,
    default: 0,
    help: "3pro: deviations above the mean that make a word prominent",
  },
  codebookSize: {
    kind: "number",
    value: "Q",
    min: 2,
    max: 32,
    integer: true,
    help: "3pro: quantisation levels (default: 16 for word decoding, 8 for window)",
  },
  order: {
    kind: "number",
    value: "N",
    min: 1,
    max: 5,
    integer: true,
    help: "3pro: n-gram order (default: 2 for word decoding, 1 for window)",
  },
  window: {
    kind: "number",
    value: "SECONDS",
    min: 0.01,
    max: 2000,
    default: 0.2,
    help: "3pro: length L of the moving average; 10 or more is read as milliseconds",
  },
  delta: {
    kind: "number",
    value: "X",
    min: 0,
    max: 1,
    default: 0.1,
    help: "3pro: how far a peak must rise above the valley before it",
  },
  tracks: { kind: "list", value: "LIST", choices: FEATURES, help: "3pro: any of energy,f0,tilt (default: energy,f0)" },
} as const satisfies OptionTable;

export type PublishedOptions = OptionValues<typeof PUBLISHED_OPTIONS>;

/** How scores become labels, for the methods that give probabilities. */
export const DECISION_OPTIONS = {
  threshold: {
    kind: "number",
    value: "P",
    min: 0,
    max: 1,
    default: 0.5,
    help: "probability from which a unit is prominent",
  },
  levels: {
    kind: "number",
    value: "N",
    min: 2,
    max: 3,
    integer: true,
    default: 2,
    help: "2, or 3 for strong (P), weak (p) and none",
  },
  focus: { kind: "flag", help: "mark exactly one word in each utterance" },
} as const satisfies OptionTable;

export type DecisionOptions = OptionValues<typeof DECISION_OPTIONS>;

/** The paper gives L in milliseconds, from 10 up, and no useful window lasts 10 seconds. */
export function windowSeconds(window: number): number {
  return window >= 10 ? window / 1000 : window;
}
