/** The corrections that a page saves, and `3pro apply` reads. Times are seconds on the annotation's clock. */
import type { Span } from "../../common/span.js";

export const CORRECTIONS_FORMAT = "3pro-corrections";

export interface CorrectionsFile {
  readonly format: typeof CORRECTIONS_FORMAT;
  readonly version: 1;
  readonly citation: string;
  /** The options with which `detect` gives the page's other labels. A file goes by its name alone. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly recordings: readonly { readonly file: string; readonly corrections: readonly Correction[] }[];
}

export interface Correction extends Span {
  /** The tier that holds the labels. */
  readonly tier: string;
  /** Empty for a syllable that 3PRO found. */
  readonly word: string;
  readonly label: "" | "p" | "P";
}
