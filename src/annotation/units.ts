/** The units of a new tier, and how they compare with those of a tier in the file. */
import { type Interval, midpointOf, type Span } from "../common/span.js";
import type { Annotation, NewTier, Tier } from "./model.js";

/** Seconds. An EAF, and many programs that save TextGrids, round times to the millisecond. */
const TOLERANCE = 0.00051;

function sameSpan(a: Span, b: Span): boolean {
  return Math.abs(a.start - b.start) <= TOLERANCE && Math.abs(a.end - b.end) <= TOLERANCE;
}

function holdsMidpoint({ start, end }: Span, inner: Span): boolean {
  return start <= midpointOf(inner) && midpointOf(inner) < end;
}

export function sameIntervals(a: readonly Interval[], b: readonly Interval[]): boolean {
  return a.length === b.length && a.every((one, i) => one.label === b[i].label && sameSpan(one, b[i]));
}

export function intervalsOf(tier: Tier | NewTier): readonly Annotation[] {
  return "annotations" in tier ? tier.annotations : tier.intervals;
}

/**
 * The tier with one interval for each annotation of its parent, pauses included, so that the two have the same
 * boundaries. If some interval is not one of the parent's, the tier stands on its own instead.
 */
export function alignedWithWords(tier: NewTier): NewTier {
  if (!tier.parent || tier.isIncluded) return tier;
  const words = intervalsOf(tier.parent);
  // A new parent's words may have been trimmed to their sentences.
  const isWord = "annotations" in tier.parent ? sameSpan : holdsMidpoint;
  const labels = new Array<string>(words.length).fill("");
  let next = 0;
  for (const interval of tier.intervals) {
    while (next < words.length && !isWord(words[next], interval)) next++;
    if (next === words.length) return { ...tier, parent: undefined };
    labels[next++] = interval.label;
  }
  return { ...tier, intervals: words.map(({ start, end }, i) => ({ start, end, label: labels[i] })) };
}
