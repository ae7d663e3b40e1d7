/** The papers' systems, as names of parts. Nothing here imports the parts themselves. */

export const UNIT_NAMES = ["word", "syllable", "vowel", "estimated-syllable", "window"] as const;
export type UnitName = (typeof UNIT_NAMES)[number];

export const FEATURE_SET_NAMES = ["kakouros", "tamburini", "al-moubayed", "jeon-liu", "cho", "cho-extended"] as const;
export type FeatureSetName = (typeof FEATURE_SET_NAMES)[number];

export const INTEGRATION_NAMES = ["average", "weighted", "maximum", "voting"] as const;
export type IntegrationName = (typeof INTEGRATION_NAMES)[number];

export type LearnerName = "neighbours" | "memory" | "svm" | "lssvm" | "chain" | "perceptron" | "forest";

/** What tunes a learner. Each one reads a few of these. */
export interface Hyperparameters {
  readonly neighbours: number;
  readonly cost: number;
  readonly kernelWidth: number;
  readonly gates: number;
  readonly states: number;
  readonly penalty: number;
  readonly trees: number;
}

interface Paper {
  readonly unit: UnitName;
  /** How many neighbours on each side lend a unit their features. */
  readonly context: number;
  readonly integration: IntegrationName;
}

/** How each paper uses its feature set. */
export const PAPERS: Readonly<Record<FeatureSetName, Paper>> = {
  kakouros: { unit: "word", context: 0, integration: "maximum" },
  tamburini: { unit: "syllable", context: 2, integration: "maximum" },
  "al-moubayed": { unit: "vowel", context: 0, integration: "average" },
  "jeon-liu": { unit: "word", context: 0, integration: "maximum" },
  cho: { unit: "word", context: 1, integration: "maximum" },
  "cho-extended": { unit: "word", context: 1, integration: "maximum" },
};

export interface System {
  readonly features: FeatureSetName;
  readonly learner: LearnerName;
  /** The hyperparameters that the user may set, with their defaults. */
  readonly tuning: Partial<Hyperparameters>;
  /** Marks one word in each utterance, provided that its training labels do. */
  readonly findsFocus?: true;
}

const ROWS = {
  knn: { features: "kakouros", learner: "neighbours", tuning: { neighbours: 15 } },
  svm: { features: "kakouros", learner: "svm", tuning: { cost: 3, kernelWidth: 1 } },
  crf: { features: "kakouros", learner: "chain", tuning: { penalty: 1 } },
  cnf: { features: "tamburini", learner: "chain", tuning: { gates: 20, penalty: 3 } },
  ldcrf: { features: "tamburini", learner: "chain", tuning: { states: 2, penalty: 1 } },
  ldcnf: { features: "tamburini", learner: "chain", tuning: { gates: 20, states: 4, penalty: 3 } },
  memory: { features: "al-moubayed", learner: "memory", tuning: { neighbours: 15 } },
  lssvm: { features: "al-moubayed", learner: "lssvm", tuning: { cost: 1, kernelWidth: 1 } },
  mlp: { features: "jeon-liu", learner: "perceptron", tuning: { gates: 10, penalty: 3 } },
  forest: { features: "cho-extended", learner: "forest", tuning: { trees: 500 }, findsFocus: true },
} satisfies Record<string, System>;

export type SystemName = keyof typeof ROWS;
export const SYSTEMS: Readonly<Record<SystemName, System>> = ROWS;
export const SYSTEM_NAMES = Object.keys(ROWS) as [SystemName, ...SystemName[]];
