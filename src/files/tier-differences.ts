import type { AnnotationDocument, Tier } from "../annotation/model.js";

/** The quoted names of the tiers that a document lacks, or has otherwise. */
export function namesOfTiersNotIn(document: AnnotationDocument, tiers: readonly Tier[]): string[] {
  return tiers.filter((tier) => !document.tiers.some((twin) => areAlike(tier, twin))).map(({ name }) => `"${name}"`);
}

function areAlike(a: Tier, b: Tier): boolean {
  if (a.name !== b.name || a.annotations.length !== b.annotations.length) return false;
  return a.annotations.every(({ start, end, label }, i) => {
    const other = b.annotations[i];
    return label === other.label && start === other.start && end === other.end;
  });
}
