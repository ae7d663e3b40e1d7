/** How units and numbers are put into words, the same everywhere on the page. */
import type { Span } from "../../common/span.js";
import type { UnitData } from "../page-data.js";

/** By level. */
export const MARKS = ["", "p", "P"];
export const VERDICTS = ["not prominent", "weakly prominent", "prominent"];

export function isDoubtful(unit: UnitData): boolean {
  return unit.doubt >= 0.75;
}

export function nameOf(unit: UnitData): string {
  return unit.label || `Syllable at ${unit.start.toFixed(2)} s`;
}

/** All that the drawing shows of a unit, for screen readers. */
export function describe(unit: UnitData): string {
  const parts = [
    `${nameOf(unit)}: ${VERDICTS[unit.level]}`,
    `score ${unit.score.toFixed(2)}`,
    isDoubtful(unit) && "doubtful",
    unit.differs && "differs from the reference",
  ];
  return parts.filter(Boolean).join(", ");
}

export function timesOf(span: Span): string {
  return `${span.start.toFixed(2)}–${span.end.toFixed(2)} s`;
}

export function digits(number: number): string {
  return number.toLocaleString("en");
}

export function count(number: number, noun: string): string {
  return `${digits(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function percent(part: number, whole: number): string {
  return whole === 0 ? "–" : `${Math.round((100 * part) / whole)}%`;
}
