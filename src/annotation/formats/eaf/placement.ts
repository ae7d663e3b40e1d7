/** Where a new tier hangs in an EAF, and what becomes of its times there. */
import { firstIndexWhere, type Interval, midpointOf } from "../../../common/span.js";
import type { NewTier, Tier } from "../../model.js";
import { alignedWithWords, intervalsOf } from "../../units.js";
import { milliseconds } from "./annotations.js";
import type { Eaf } from "./read.js";

/** Seconds. An EAF has no points, so each becomes a short annotation. */
const POINT_DURATION = 0.04;

/** The tier under its parent if ELAN can keep it there, and otherwise on its own. */
export function placed(eaf: Eaf, tier: NewTier): NewTier {
  const dependent = tier.isIncluded ? included(eaf, tier) : associated(eaf, tier);
  return dependent ?? independent(tier);
}

/** The tier as ELAN can hold it without a parent. */
export function independent(tier: NewTier): NewTier {
  const lasting = (point: Interval) => ({ ...point, end: point.start + POINT_DURATION });
  const intervals = alignable(tier.kind === "point" ? tier.intervals.map(lasting) : tier.intervals);
  return { ...tier, kind: undefined, parent: undefined, isIncluded: false, intervals };
}

function associated({ repeatedIds }: Eaf, tier: NewTier): NewTier | undefined {
  const aligned = alignedWithWords(tier);
  // A reference to an id that the file repeats could attach to the wrong annotation.
  return aligned.parent && !intervalsOf(aligned.parent).some(({ id = "" }) => repeatedIds.has(id))
    ? aligned
    : undefined;
}

/** ELAN finds the parent of such an annotation by its times, so they must lie within exactly one. */
function included(eaf: Eaf, tier: NewTier): NewTier | undefined {
  const parent = tier.parent && "annotations" in tier.parent ? timedAncestor(eaf, tier.parent) : tier.parent;
  const sentences = parent ? intervalsOf(parent) : [];
  if (!parent || sentences.some(({ start }, i) => start < sentences[i - 1]?.end)) return undefined;
  const inside: Interval[] = [];
  for (const word of tier.intervals) {
    const sentence = sentences[firstIndexWhere(sentences, ({ end }) => end > midpointOf(word))];
    if (!sentence || sentence.start > midpointOf(word)) return undefined;
    inside.push({ ...word, start: Math.max(word.start, sentence.start), end: Math.min(word.end, sentence.end) });
  }
  return { ...tier, parent, intervals: alignable(inside) };
}

/** A symbolic tier, such as Toolbox's text under its reference, can have no time-aligned child. */
function timedAncestor({ tiers, symbolicTiers }: Eaf, tier: Tier): Tier | undefined {
  const lineage = new Set([tier]);
  for (const member of lineage) {
    if (!symbolicTiers.has(member.name) && !member.annotations.some(({ interpolated }) => interpolated)) return member;
    lineage.add(tiers.find(({ name }) => name === member.parent) ?? member);
  }
  return undefined;
}

/** The intervals as an EAF tier can hold them: in whole milliseconds from 0 on, lasting, and without overlap. */
function alignable(intervals: readonly Interval[]): Interval[] {
  const rounded = intervals
    .map(({ start, end, label }) => ({ start: milliseconds(start) / 1000, end: milliseconds(end) / 1000, label }))
    .filter(({ start, end }) => end > start);
  return rounded
    .map((interval, i) => ({ ...interval, end: Math.min(interval.end, rounded[i + 1]?.start ?? interval.end) }))
    .filter(({ start, end }) => end > start);
}
