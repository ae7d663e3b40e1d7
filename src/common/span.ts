/** A stretch of time in seconds. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A span with its text. */
export interface Interval extends Span {
  readonly label: string;
}

/** 0 is not prominent, 1 weakly prominent (`p`), 2 prominent (`P`). Two-level labelling uses 0 and 2. */
export type Level = 0 | 1 | 2;

export function durationOf(span: Span): number {
  return span.end - span.start;
}

export function midpointOf(span: Span): number {
  return (span.start + span.end) / 2;
}

/** Seconds that two spans share. */
export function overlapOf(a: Span, b: Span): number {
  return Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
}

/** The first index whose item passes a test that fails for a prefix of the list; the length when none passes. */
export function firstIndexWhere<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The items, from a list in order of position, that lie from `from` up to but not including `to`. */
export function itemsBetween<T>(sorted: readonly T[], positionOf: (item: T) => number, from: number, to: number): T[] {
  return sorted.slice(
    firstIndexWhere(sorted, (item) => positionOf(item) >= from),
    firstIndexWhere(sorted, (item) => positionOf(item) >= to),
  );
}

/** The spans, from a list in time order, whose midpoints lie in `outer`. */
export function spansWithin<T extends Span>(sorted: readonly T[], outer: Span): T[] {
  return itemsBetween(sorted, midpointOf, outer.start, outer.end);
}
