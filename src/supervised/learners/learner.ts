/** What a learner is. Learners see rows of numbers, and know nothing of speech. */
import type { ZodType } from "zod";
import type { Random } from "../../common/random.js";
import type { Hyperparameters } from "../systems.js";

/** One unit's standardised features. */
export type Row = Float64Array;

/** The units of one utterance, in order. Labels count from 0, and a higher one is more prominent. */
export interface Sequence {
  readonly rows: readonly Row[];
  readonly labels: readonly number[];
}

export interface Shape {
  readonly inputs: number;
  readonly classes: number;
}

export interface Dataset extends Shape {
  readonly sequences: readonly Sequence[];
}

export interface Training extends Partial<Hyperparameters> {
  readonly random: Random;
  readonly progress: (share: number) => void;
}

/** For each row of one utterance, the probability of each class. */
type Predictor = (rows: readonly Row[]) => number[][];

/** `Fitted` is plain JSON. */
export interface Learner<Fitted = unknown> {
  /** A row's result depends on the rows around it. */
  readonly sequential?: boolean;
  train(data: Dataset, training: Training): Fitted;
  predictor(fitted: Fitted, shape: Shape): Predictor;
  /** Accepts only what `predictor` can use on data of this shape. */
  schema(shape: Shape): ZodType<Fitted>;
  /** Each input's share in the decisions. */
  importances?(fitted: Fitted): readonly number[];
}

/** All the rows, for a learner that ignores their order. */
export function pooled({ sequences }: Dataset): Sequence {
  return { rows: sequences.flatMap(({ rows }) => rows), labels: sequences.flatMap(({ labels }) => labels) };
}
