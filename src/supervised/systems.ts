/** The papers' systems, as names of parts. Nothing here imports the parts themselves. */

export const UNIT_NAMES = ["word", "syllable", "vowel", "estimated-syllable", "window"] as const;
export type UnitName = (typeof UNIT_NAMES)[number];

export const INTEGRATION_NAMES = ["average", "weighted", "maximum", "voting"] as const;
export type IntegrationName = (typeof INTEGRATION_NAMES)[number];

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
  /** Its features heed `--impute`. */
  readonly imputes?: true;
}

/** How each paper uses its feature set. */
const PAPER_ROWS = {
  kakouros: { unit: "word", context: 0, integration: "maximum" },
  tamburini: { unit: "syllable", context: 2, integration: "maximum" },
  "al-moubayed": { unit: "vowel", context: 0, integration: "average" },
  "jeon-liu": { unit: "word", context: 0, integration: "maximum" },
  cho: { unit: "word", context: 1, integration: "maximum", imputes: true },
  "cho-extended": { unit: "word", context: 1, integration: "maximum", imputes: true },
} satisfies Record<string, Paper>;

export type FeatureSetName = keyof typeof PAPER_ROWS;
export const PAPERS: Readonly<Record<FeatureSetName, Paper>> = PAPER_ROWS;
export const FEATURE_SET_NAMES = Object.keys(PAPERS) as [FeatureSetName, ...FeatureSetName[]];

interface System<Learner extends string = string> {
  readonly features: FeatureSetName;
  readonly learner: Learner;
  /** The hyperparameters that the user may set, with their defaults. */
  readonly tuning: Partial<Hyperparameters>;
  /** Marks one word in each utterance, provided that its training labels do. */
  readonly findsFocus?: true;
}

const SYSTEM_ROWS = {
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
} as const satisfies Record<string, System>;

export type SystemName = keyof typeof SYSTEM_ROWS;
export type LearnerName = (typeof SYSTEM_ROWS)[SystemName]["learner"];
export const SYSTEMS: Readonly<Record<SystemName, System<LearnerName>>> = SYSTEM_ROWS;
export const SYSTEM_NAMES = Object.keys(SYSTEMS) as [SystemName, ...SystemName[]];
