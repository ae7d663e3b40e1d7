/** What `evaluate` returns. It is plain data, and `--json` prints it as it is. */
import type { Agreement } from "./agreement.js";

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

/** What `--plot` draws. */
export interface Curves {
  readonly sweeps?: readonly Sweep[];
  readonly learningCurve?: readonly LearningPoint[];
  /** For reference lines. */
  readonly methods: Readonly<Record<string, Agreement & { readonly baseline: boolean }>>;
  readonly citation: string;
}
