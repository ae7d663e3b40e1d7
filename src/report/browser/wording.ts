/** How units are put into words, the same everywhere on the page. */
import type { Span } from "../../common/span.js";
import { counted } from "../../common/text-table.js";
import type { UnitData, UnitKind } from "../page-data.js";
import type { Comparison } from "../tally.js";
import { digits } from "./numbers.js";

/** By level. */
export const VERDICTS = ["not prominent", "weakly prominent", "prominent"];

export function isCorrected({ level, detected }: UnitData): boolean {
  return level !== detected;
}

/** A correction settles the doubt. */
export function isDoubtful(unit: UnitData): boolean {
  return wasClose(unit) && !isCorrected(unit);
}

export function wasClose({ doubt }: UnitData): boolean {
  return doubt >= 0.75;
}

export function nameOf(unit: UnitData): string {
  return unit.label || `Syllable at ${unit.start.toFixed(2)} s`;
}

/** All that the drawing shows of a unit, for screen readers. */
export function describe(unit: UnitData, differsFrom: readonly string[]): string {
  const parts = [
    `${nameOf(unit)}: ${VERDICTS[unit.level]}`,
    isCorrected(unit) && "corrected",
    `score ${unit.score.toFixed(2)}`,
    isDoubtful(unit) && "doubtful",
    unit.endsPhrase && "ends a phrase",
    ...differsFrom.map((name) => `differs from ${name}`),
  ];
  return parts.filter(Boolean).join(", ");
}

/** Most syllables are unmarked by anyone, so without words a share of all units would flatter. */
export function describeComparison({ judged, marked, missed, added }: Comparison, kind: UnitKind, name?: string) {
  if (kind === "word") return `${digits(missed + added)} of ${digits(judged)}${name ? ` differ from “${name}”` : ""}`;
  return `${digits(missed)} of ${counted(marked, "mark")}${name ? ` in “${name}”` : ""} missed, ${digits(added)} added`;
}

export function timesOf(span: Span): string {
  return `${span.start.toFixed(2)}–${span.end.toFixed(2)} s`;
}
