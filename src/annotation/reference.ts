/** People's labels, read from a tier of intervals or points. */
import type { Reference } from "../common/reference.js";
import { durationOf, itemsBetween, type Level, midpointOf, overlapOf, type Span } from "../common/span.js";
import { LabelMeanings } from "./label-meanings.js";
import type { Annotation, AnnotationDocument, Speaker, Tier } from "./model.js";
import { overlapping, sharedBoundaries } from "./tier-content.js";
import { speakersTierNamed } from "./tier-lookup.js";

/** A word at the times where it is measured, with the user's annotation of it, which may have other times. */
type Word = Span & { readonly annotation?: Span };

export interface ReferenceSettings {
  /** The tier covers the whole recording, wherever its labels lie. */
  readonly allLabelled?: boolean;
  /** The tier is the one that 3PRO wrote. */
  readonly isOwn?: boolean;
  /** The words whose labels will be asked for. */
  readonly words?: readonly Word[];
  /** Shared between the files of a corpus. */
  readonly meanings?: LabelMeanings;
}

/** Seconds. An EAF rounds times to the millisecond. */
const ROUNDING = 0.0011;
/** Allows for boundaries that were moved on the word tier after it had been copied. */
const COPIED_SHARE = 0.9;

/** A speaker for whom the file has no such tier, although others have one, counts as unlabelled. */
export function readReference(
  document: AnnotationDocument,
  name: string,
  speaker: Speaker | undefined,
  settings: ReferenceSettings = {},
): Reference {
  const tier = speakersTierNamed(document.tiers, name, speaker);
  if (!tier) return { levelOf: () => 0, covers: () => false };
  return referenceOn(tier, { words: speaker?.words, ...settings });
}

/** A blank is a vote for "not prominent" from the tier's first labelled utterance to its last. */
export function referenceOn(
  given: Tier,
  { allLabelled, isOwn, words = [], meanings = new LabelMeanings(given.name) }: ReferenceSettings,
): Reference {
  const tier = onWords(given, words);
  // On a tier of 3PRO's, `p` is weak even where no word is strong.
  if (isOwn && tier.annotations.some(({ label }) => label === "p")) meanings.add("P");
  const labelled = withLabels(tier, (label) => (label !== "" || tier.kind === "point") && meanings.add(label));
  const levelsOf = (unit: Span) => annotationsOn(labelled, unit).map(({ label }) => meanings.levelOf(label));
  return {
    levelOf: (unit) => levelsOf(unit).reduce<Level>((highest, level = 0) => Math.max(highest, level) as Level, 0),
    leavesOut(unit) {
      const levels = levelsOf(unit);
      return levels.includes(undefined) && !levels.some(Boolean);
    },
    covers: allLabelled || hasEveryWord(tier, words) ? () => true : stretchOf(labelled),
  };
}

/** The tier with those of its annotations, trimmed, whose labels pass. */
export function withLabels(tier: Tier, passes: (label: string) => boolean): Tier {
  const trimmed = tier.annotations.map(({ start, end, label }) => ({ start, end, label: label.trim() }));
  return { ...tier, annotations: trimmed.filter(({ label }) => passes(label)) };
}

/** The tier with each interval that has the times of a word's annotation moved to where that word is measured. */
export function onWords(tier: Tier, words: readonly Word[]): Tier {
  const moved = new Map<Annotation, Annotation>();
  for (const { start, end, annotation } of words) {
    if (!annotation || (annotation.start === start && annotation.end === end)) continue;
    const own = overlapping(tier.annotations, annotation).find(
      (other) => Math.abs(other.start - annotation.start) < ROUNDING && Math.abs(other.end - annotation.end) < ROUNDING,
    );
    if (own) moved.set(own, { ...own, start, end });
  }
  if (moved.size === 0) return tier;
  const kept = tier.annotations.filter((annotation) => moved.has(annotation) || annotation.label.trim() !== "");
  return { ...tier, annotations: kept.map((one) => moved.get(one) ?? one).sort((a, b) => a.start - b.start) };
}

/**
 * The intervals that lie mostly in a unit, as its syllables do, or that hold most of it, as its word does; or the points
 * in it. A point on a boundary belongs to the unit that starts there.
 */
export function annotationsOn({ kind, annotations }: Tier, unit: Span): Annotation[] {
  if (kind === "point") return itemsBetween(annotations, ({ start }) => start, unit.start, unit.end);
  return overlapping(annotations, unit).filter(
    (interval) => overlapOf(interval, unit) > Math.min(durationOf(interval), durationOf(unit)) / 2,
  );
}

function stretchOf(labelled: Tier): Reference["covers"] {
  const [first, last] = [labelled.annotations[0], labelled.annotations.at(-1)];
  if (!last) return () => false;
  return (utterance) =>
    (utterance.end > midpointOf(first) && utterance.start <= midpointOf(last)) ||
    annotationsOn(labelled, utterance).length > 0;
}

function hasEveryWord({ kind, annotations }: Tier, words: readonly Span[]): boolean {
  if (kind === "point" || words.length === 0) return false;
  const ends = [words[0], words[words.length - 1]];
  return sharedBoundaries(ends, annotations) === 1 && sharedBoundaries(words, annotations) > COPIED_SHARE;
}
