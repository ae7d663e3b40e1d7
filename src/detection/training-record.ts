/** What a model was trained on. Models of version 0.1 have no such record. */
export interface TrainingRecord {
  /** Of the 3PRO that trained it. */
  readonly version: string;
  readonly recordings: number;
  /** How much speech it learned from. */
  readonly seconds: number;
  /** Absent for 3pro, which learns without labels. */
  readonly labels?: {
    readonly reference: string;
    readonly unit: "word" | "syllable";
    readonly units: number;
    readonly prominentUnits: number;
    /** Those that have a name. */
    readonly speakers: number;
  };
  /** The options that were given. */
  readonly settings: string;
  /** The model file that it was adapted from, when that was not the built-in one. */
  readonly base?: { readonly name: string; readonly training?: TrainingRecord };
}
