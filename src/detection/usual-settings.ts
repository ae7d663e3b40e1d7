/** A TextGrid does not say how it was made, so the usual ways are tried, and the thresholds that people type. */
import type { DetectOptions } from "./options.js";

export const OTHER_SETTINGS: readonly DetectOptions[] = [{ levels: 3 }, { focus: true }, { method: "3pro" }];
/** The rounder ones first, as several may give the same labels. */
export const THRESHOLDS = [
  0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 0.25, 0.75, 0.05, 0.15, 0.35, 0.45, 0.55, 0.65, 0.85, 0.95,
];
