/** Comparing two versions of an annotation. Nothing tells which holds the later work, so neither is overruled. */
import { basename } from "node:path";
import type { Annotation, AnnotationDocument, Tier } from "../annotation/model.js";
import { MissingTierError, tiersNamed } from "../annotation/tier-lookup.js";
import { sameIntervals } from "../annotation/units.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { shiftedBy } from "../common/shifted.js";
import { timeOriginOf } from "./links.js";

export interface Comparison {
  readonly alike: Tier[];
  /** The other version has a tier of that name with other labels or times. */
  readonly differing: Tier[];
  readonly missing: Tier[];
}

export interface Version {
  readonly path: string;
  readonly document: AnnotationDocument;
}

/** How the tiers of one version stand in another. `essence` is what counts of a tier. */
export function compareTiers(tiers: readonly Tier[], others: readonly Tier[], essence = contentOf): Comparison {
  const byName = groupBy(others, ({ name }) => name);
  const verdicts = groupBy(tiers, (tier): keyof Comparison => {
    const namesakes = byName.get(tier.name);
    if (!namesakes) return "missing";
    return namesakes.some((other) => other === tier || sameIntervals(essence(tier), essence(other)))
      ? "alike"
      : "differing";
  });
  return { alike: [], differing: [], missing: [], ...Object.fromEntries(verdicts) };
}

export function quotedNames(tiers: readonly Tier[]): string {
  return tiers.map(({ name }) => `"${name}"`).join(", ");
}

export function shiftedTiers(tiers: readonly Tier[], seconds: number): readonly Tier[] {
  if (seconds === 0) return tiers;
  return tiers.map((tier) => ({ ...tier, annotations: tier.annotations.map((item) => shiftedBy(item, seconds)) }));
}

/**
 * People go on labelling the original after a result was made from it, so the result gains the tiers that only the
 * original has. Where the two differ, the result is read alone, unless that concerns a tier that is `needed`.
 */
export function withOriginal(result: Version, original: Version, needed: readonly string[] | "all") {
  const { document } = result;
  const isConverted = document.format !== original.document.format;
  const shift = isConverted ? timeOriginOf(original.document.media) - timeOriginOf(document.media) : 0;
  const tiers = shiftedTiers(original.document.tiers, shift);
  const { differing, missing } = compareTiers(tiers, document.tiers, isConverted ? onsetsOf : contentOf);
  if (differing.length === 0) return { document: { ...document, tiers: [...document.tiers, ...missing] }, notes: [] };

  const difference = `${basename(result.path)} and ${basename(original.path)} differ in ${quotedNames(differing)}`;
  if (needed === "all" || needed.some((name) => holds([...differing, ...missing], name))) {
    throw new InputError(
      `${difference}, and either may hold your later work. Make them agree, or name the one that counts.`,
    );
  }
  return { document, notes: [`${difference}, so only the first is read.`] };
}

/** A TextGrid's empty intervals only fill its gaps, while an EAF's are segments that someone drew. */
function contentOf({ annotations }: Tier): Annotation[] {
  return annotations.filter(({ label, id }) => id !== undefined || label.trim());
}

/** What survives a conversion, in which points gain a length and overlaps are cut. */
function onsetsOf({ annotations }: Tier): Annotation[] {
  return annotations.filter(({ label }) => label.trim()).map(({ start, label }) => ({ start, end: start, label }));
}

function holds(tiers: readonly Tier[], name: string): boolean {
  try {
    return tiersNamed(tiers, name).length > 0;
  } catch (error) {
    return !(error instanceof MissingTierError);
  }
}
