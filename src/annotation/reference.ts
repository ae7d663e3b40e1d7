/** People's prominence labels, read from a tier of intervals or points. */
import type { Reference } from "../common/reference.js";
import { durationOf, itemsBetween, type Level, overlapOf, type Span } from "../common/span.js";
import { isPauseLabel } from "./labels.js";
import type { Annotation, AnnotationDocument, Speaker, Tier } from "./model.js";
import { overlapping } from "./tier-content.js";
import { speakersTierNamed } from "./tier-lookup.js";

const NOT_PROMINENT = /^(?:-|no|[-+]?(?:0+(?:[.,]0*)?|[.,]0+))$/i;
/** Pause labels on a word tier, but also what people reach for to mark a word. */
const SYMBOL = /^[*+]+$/;

/** A speaker for whom the file has no such tier, although others have one, counts as unlabelled. */
export function readReference(
  document: AnnotationDocument,
  name: string,
  speaker: Speaker | undefined,
  { allLabelled = false }: { readonly allLabelled?: boolean } = {},
): Reference {
  const tier = speakersTierNamed(document.tiers, name, speaker);
  if (!tier) return { levelOf: () => 0, covers: () => false };
  const labelled = labelsOn(tier);
  const labels = new Set(labelled.map(({ label }) => label));
  const hasStrong = labels.has("P") || labels.has("2");
  const needsStar = tier.kind === "point" && [...labels].some((label) => label.includes("*"));
  const levelOfLabel = (label: string): Level => {
    if (NOT_PROMINENT.test(label) || (needsStar && !label.includes("*"))) return 0;
    return hasStrong && (label === "p" || label === "1") ? 1 : 2;
  };
  const within = tier.kind === "point" ? pointsWithin : intervalsWithin;
  return {
    levelOf: (unit) =>
      within(labelled, unit).reduce<Level>((level, { label }) => Math.max(level, levelOfLabel(label)) as Level, 0),
    covers: (utterance) => allLabelled || within(labelled, utterance).length > 0,
  };
}

/** The annotations that state a judgement, with their labels trimmed. A point is one even without text. */
function labelsOn({ kind, annotations }: Tier): Annotation[] {
  const trimmed = annotations.map((annotation) => ({ ...annotation, label: annotation.label.trim() }));
  const marksWithSymbols = trimmed.every(({ label }) => isPauseLabel(label) || NOT_PROMINENT.test(label));
  return trimmed.filter(({ label }) => {
    if (SYMBOL.test(label)) return marksWithSymbols || kind === "point";
    return label === "" ? kind === "point" : label === "-" || !isPauseLabel(label);
  });
}

/** A point on a boundary belongs to the unit that starts there. */
function pointsWithin(points: readonly Annotation[], { start, end }: Span): Annotation[] {
  return itemsBetween(points, (point) => point.start, start, end);
}

/** The intervals that lie mostly in the unit, as its syllables do, or that hold most of it, as its word does. */
function intervalsWithin(intervals: readonly Annotation[], unit: Span): Annotation[] {
  return overlapping(intervals, unit).filter(
    (interval) => overlapOf(interval, unit) > Math.min(durationOf(interval), durationOf(unit)) / 2,
  );
}
