/** Puts corrections into a TextGrid or EAF. The command and the page share this file. */
import { addTiers } from "../../annotation/document.js";
import { LabelMeanings } from "../../annotation/label-meanings.js";
import type { AnnotationDocument, NewTier, Tier } from "../../annotation/model.js";
import { overlapping } from "../../annotation/tier-content.js";
import { InputError } from "../../common/errors.js";
import { groupBy } from "../../common/group-by.js";
import { durationOf, type Interval, overlapOf, type Span } from "../../common/span.js";
import { PROMINENCE_VOCABULARY } from "../../detection/outputs.js";
import type { Correction } from "./file.js";

/** Seconds. An EAF rounds its times to the millisecond. */
const SAME_TIME = 0.001;

export interface Relabelled {
  readonly bytes: Uint8Array;
  readonly changed: boolean;
  /** The corrections that were left out, since the file no longer has their word or interval. */
  readonly misfits: readonly Correction[];
}

/** Every other label stays as the file has it, so corrections that were made elsewhere are kept. */
export async function relabel(document: AnnotationDocument, corrections: readonly Correction[]): Promise<Relabelled> {
  const misfits: Correction[] = [];
  const tiers = [...groupBy(corrections, ({ tier }) => tier)].map(([name, own]): NewTier => {
    const tier = document.tiers.find((candidate) => candidate.name === name);
    if (!tier) throw new InputError(`It has no tier "${name}". Choose the result that 3pro detect wrote.`);
    // Each annotation of the tier that changes, with what takes its place.
    const intervals = new Map<Span, Interval>(tier.annotations.map((annotation) => [annotation, annotation]));
    const mark = markOf(tier);
    for (const correction of own) {
      const unit = { start: correction.start, end: correction.end, label: correction.label.replace("P", () => mark) };
      if (!holdsWord(document, correction) || !place(unit, tier, intervals)) misfits.push(correction);
    }
    return {
      name,
      intervals: [...intervals.values()].sort((a, b) => a.start - b.start),
      parent: document.tiers.find((candidate) => candidate.name === tier.parent),
      participant: tier.participant,
      vocabulary: PROMINENCE_VOCABULARY,
      annotator: tier.annotator ?? "",
    };
  });
  return { ...(await addTiers(document, tiers, { replace: true })), misfits };
}

export function describeMisfits(misfits: readonly Correction[]): string {
  const places = misfits.map(({ word, start }) => `${word ? `"${word}"` : "the syllable"} at ${start.toFixed(2)} s`);
  return `These are no longer in the file as the page showed them, and were left as they are: ${places.join(", ")}.`;
}

/** A tier that the user labelled with 1 or x keeps to that: beside a P, those labels would change their meaning. */
function markOf({ name, annotations }: Tier): string {
  const meanings = new LabelMeanings(name);
  const labels = [...new Set(annotations.map(({ label }) => label.trim()))].filter(
    (label) => label && meanings.add(label),
  );
  const marks = labels.filter((label) => label !== "p" && meanings.levelOf(label) === 2);
  return marks.length === 1 ? marks[0] : "P";
}

function holdsWord({ tiers }: AnnotationDocument, correction: Correction): boolean {
  const isWord = (interval: Interval) => coincide(interval, correction) && interval.label.includes(correction.word);
  return !correction.word || tiers.some(({ annotations }) => overlapping(annotations, correction).some(isWord));
}

/** Relabels the unit's interval or, where the user has merged or deleted blank ones, gives it a new one. */
function place(unit: Interval, tier: Tier, intervals: Map<Span, Interval>): boolean {
  const { label } = unit;
  const around = overlapping(tier.annotations, unit).filter((interval) => overlapOf(interval, unit) > SAME_TIME);
  const own = around.find((interval) => coincide(interval, unit) && (interval.label || !outlasts(interval, unit)));
  if (own) intervals.set(own, { ...own, label });
  else if (around.some((interval) => interval.label.trim())) return false;
  else if (label) {
    for (const blank of around) intervals.delete(blank);
    intervals.set(unit, unit);
  }
  return true;
}

/** Whether each lies mostly in the other, as a word still does after a boundary was nudged. */
function coincide(a: Span, b: Span): boolean {
  return overlapOf(a, b) > Math.max(durationOf(a), durationOf(b)) / 2;
}

function outlasts(interval: Span, unit: Span): boolean {
  return durationOf(interval) - overlapOf(interval, unit) > 2 * SAME_TIME;
}
