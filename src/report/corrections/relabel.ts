/** Puts corrections into a TextGrid or EAF. The command and the page share this file. */
import { addTiers } from "../../annotation/document.js";
import type { AnnotationDocument, NewTier, Tier } from "../../annotation/model.js";
import { overlapping } from "../../annotation/tier-content.js";
import { InputError } from "../../common/errors.js";
import { groupBy } from "../../common/group-by.js";
import { durationOf, type Interval, overlapOf, type Span } from "../../common/span.js";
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
    for (const correction of own) {
      if (!holdsWord(document, correction) || !place(correction, tier, intervals)) misfits.push(correction);
    }
    return {
      name,
      intervals: [...intervals.values()].sort((a, b) => a.start - b.start),
      parent: document.tiers.find((candidate) => candidate.name === tier.parent),
      participant: tier.participant,
      vocabulary: ["P", "p", "0"],
      annotator: tier.annotator ?? "",
    };
  });
  return { ...(await addTiers(document, tiers, { replace: true })), misfits };
}

export function describeMisfits(misfits: readonly Correction[]): string {
  const places = misfits.map(({ word, start }) => `${word ? `"${word}"` : "the syllable"} at ${start.toFixed(2)} s`);
  return `These are no longer in the file as the page showed them, and were left as they are: ${places.join(", ")}.`;
}

function holdsWord({ tiers }: AnnotationDocument, correction: Correction): boolean {
  const isWord = (interval: Interval) => coincide(interval, correction) && interval.label.includes(correction.word);
  return !correction.word || tiers.some(({ annotations }) => overlapping(annotations, correction).some(isWord));
}

/** Relabels the unit's interval or, where the user has merged or deleted blank ones, gives it a new one. */
function place({ start, end, label }: Correction, tier: Tier, intervals: Map<Span, Interval>): boolean {
  const unit = { start, end, label };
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
