/** Where things go in an utterance's figure. A long utterance is broken into lines, like a musical score. */
import { durationOf, firstIndexWhere, type Span } from "../../common/span.js";
import { maximum } from "../../common/statistics.js";
import type { Utterance } from "./content.js";

/** Pixels left of the panels, for their names, and right of them, for a last time label. */
export const GUTTER = 92;
const MARGIN = 14;
/** Pixels a second: enough for short words, and not so many that a contour looks flat. */
const MIN_SCALE = 215;
const MAX_SCALE = 380;

export interface Row {
  readonly top: number;
  readonly height: number;
}

export interface Layout {
  readonly lines: readonly Span[];
  /** Pixels a second. */
  readonly scale: number;
  /** A row with nothing to show has no height. */
  readonly rows: Readonly<Record<"sound" | "pitch" | "surprisal" | "units" | "marks" | "phrases" | "time", Row>> & {
    readonly references: readonly Row[];
  };
  /** The same for every line, so that all shrink alike on paper. */
  readonly width: number;
  readonly lineHeight: number;
}

/** One line of a figure, with its horizontal scale. */
export interface Line extends Span {
  x(time: number): number;
}

export function layOut(utterance: Utterance, width: number): Layout {
  const { units } = utterance;
  const room = Math.max(100, width - GUTTER - MARGIN);
  const lines = breakLines(utterance, Math.ceil((durationOf(utterance) * MIN_SCALE) / room));
  let top = 4;
  const row = (height: number): Row => {
    top += height;
    return { top: top - height, height };
  };
  const rows = {
    sound: row(34),
    pitch: row(84),
    surprisal: row(46),
    units: row(utterance.tier.unit === "word" ? 38 : 20),
    marks: row(24),
    references: units[0].references.map((_, i) => row(units.some((unit) => unit.references[i] !== null) ? 20 : 0)),
    phrases: row(units.some((unit) => unit.boundary !== undefined) ? 20 : 0),
    time: row(28),
  };
  return {
    lines,
    scale: Math.min(MAX_SCALE, room / maximum(lines.map(durationOf))),
    rows,
    width: GUTTER + room + MARGIN,
    lineHeight: top,
  };
}

/** About equal parts, each beginning with a unit. */
function breakLines(utterance: Utterance, count: number): Span[] {
  const { units } = utterance;
  const starts = [utterance.start];
  for (let line = 1; line < count; line++) {
    const ideal = utterance.start + (line * durationOf(utterance)) / count;
    const next = units[firstIndexWhere(units, (unit) => unit.start + unit.end > 2 * ideal)];
    if (next && next.start > starts[starts.length - 1]) starts.push(next.start);
  }
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? utterance.end }));
}
