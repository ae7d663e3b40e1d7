/** What `evaluate` returns. It is plain data, and `--json` prints it as it is. */

import type { Confusion } from "../common/confusion.js";
import type { Failure } from "../files/failures.js";
import type { Coverage } from "../training/coverage.js";
import type { Agreement } from "./metrics/agreement.js";

export interface Evaluation {
  /** The version and the options. */
  readonly citation: string;
  /** What the labels mark. */
  readonly task: "prominence" | "boundaries";
  readonly material: Coverage;
  /** Present when something was fitted. */
  readonly folds?: Folds;
  /** Keyed by name: the methods in the order asked for, then the baselines. Empty for the annotators alone. */
  readonly methods: Readonly<Record<string, MethodResult>>;
  /** McNemar's test for every pair of methods. */
  readonly comparisons: readonly Comparison[];
  /** Present when there are several reference tiers. */
  readonly annotators?: AnnotatorAgreement;
  readonly sweeps?: readonly Sweep[];
  readonly learningCurve?: readonly LearningPoint[];
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
}

export type FoldKind = "speaker" | "recording" | "utterance" | "random";

export interface Folds {
  readonly by: FoldKind;
  readonly count: number;
  /** With folds by speaker: who was held out in each. */
  readonly speakers?: readonly (readonly string[])[];
}

/** The 95% bootstrap interval. */
export type KappaInterval = readonly [low: number, high: number];

/** With several annotators and no way to combine them, the measures are means and the matrices are sums. */
export interface Measures extends Agreement {
  readonly kappaInterval: KappaInterval;
  readonly auc: number;
  readonly confusion: Confusion;
  /** Against the union of several annotators, when the main figures are means over them. */
  readonly union?: Agreement;
  /** With `levels: 3`. The classes are none, weak and strong. */
  readonly threeLevels?: { readonly kappa: number; readonly accuracy: number; readonly confusion: Confusion };
  /** With `focus`: the share of `focusUtterances` whose top word is the marked one. */
  readonly topWord?: number;
  /** With `focus`: the focus's position against the top word's, and the means over the positions that have a focus. */
  readonly positions?: Pick<Agreement, "precision" | "recall" | "f"> & { readonly confusion: Confusion };
  /** With `boundaries`: over the junctures that have no pause. */
  readonly aucWithoutPause?: number;
}

export interface MethodResult extends Measures {
  readonly baseline: boolean;
  /** Where its model came from. A baseline has none. */
  readonly model?: "built-in" | "file" | "folds";
}

/** Counts are of units or, with `focus`, of utterances. */
export interface Comparison {
  readonly first: string;
  readonly second: string;
  readonly onlyFirstRight: number;
  readonly onlySecondRight: number;
  readonly p: number;
}

export interface AnnotatorAgreement {
  /** Fleiss' kappa over all of them. */
  readonly kappa: number;
  readonly kappaInterval: KappaInterval;
  /** Left out, since only one annotator judged them. */
  readonly unsharedUnits: number;
  /** Those who judged the same units. */
  readonly pairs: readonly {
    readonly first: string;
    readonly second: string;
    readonly units: number;
    readonly kappa: number;
    readonly kappaInterval: KappaInterval;
    readonly accuracy: number;
  }[];
}

export type SweptParameter = "lambda" | "window" | "codebookSize" | "order" | "tracks";

/** `window` is in seconds, and `tracks` reads like `energy+f0`. */
export type SweptValues = Readonly<Partial<Record<SweptParameter, number | string>>>;

export interface SweepPoint extends Agreement {
  readonly values: SweptValues;
  /** Against the union of several annotators, when the main figures are means over them. */
  readonly union?: Agreement;
}

/** The published method at every combination of some parameters' values. */
export interface Sweep {
  readonly decoding: "word" | "window";
  /** The last one varies fastest. It is `lambda` or `window` whenever one of them is swept. */
  readonly parameters: readonly SweptParameter[];
  readonly points: readonly SweepPoint[];
}

/** 3PRO+ after adapting to some labelled words. With 0 words, it is the built-in model. */
export interface LearningPoint {
  readonly words: number;
  /** The mean, lowest and highest over several random choices of those words. */
  readonly kappa: number;
  readonly lowest: number;
  readonly highest: number;
}
