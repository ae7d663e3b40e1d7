/** A trained system, as it is stored. The library's published types reach these, so they depend on no package. */
import type { AvailableTiers } from "./available-tiers.js";
import type { FeatureSetName, IntegrationName, SystemName, UnitName } from "./systems.js";

/** How a voice becomes rows of features, and their results become words. */
export interface Recipe {
  readonly features: FeatureSetName;
  readonly unit: UnitName;
  readonly unitLength: number;
  readonly impute: "median" | "contour";
  readonly context: number;
  readonly integration: IntegrationName;
}

export interface Design extends Recipe {
  readonly method: SystemName;
  /** 3 when the learner tells weak prominence from strong. */
  readonly levels: 2 | 3;
}

/** One input of a learner: a feature as a z-score of the training data. */
export interface Column {
  readonly feature: string;
  readonly centre: number;
  readonly spread: number;
  /** For a symbolic feature, the number that stands for each symbol. */
  readonly symbols?: readonly (readonly [string, number])[];
}

/** The learner, trained for one kind of file. */
export interface Fit {
  /** The tiers that it needs, under the name that model files have for them. */
  readonly evidence: AvailableTiers;
  readonly columns: readonly Column[];
  /** What the learner's `train` returned. */
  readonly learned: unknown;
  /** Added to the log-odds of a word or a syllable, so that as many are marked as in the training labels. */
  readonly shifts: { readonly word: number; readonly syllable: number };
}

export interface SupervisedModel extends Design {
  /** Marks one word in each utterance by default. */
  readonly focus: boolean;
  /** From the richest tiers down. */
  readonly fits: readonly Fit[];
}
