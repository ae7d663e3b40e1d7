/** Tells the tiers that 3PRO wrote from those that people made. Only an EAF records who made a tier. */
import type { AnnotationDocument, Tier } from "../annotation/model.js";
import { isSigned } from "../annotation/name-clash.js";
import { DEFAULT_TIER_NAME, LEVEL_LABELS } from "../detection/outputs.js";
import { STAGE, stageOf } from "../files/names.js";

export function isOurTier(tier: Tier, { tiers }: AnnotationDocument, path: string): boolean {
  if (isSigned(tier)) return true;
  const isResult = stageOf(path) === STAGE.marked;
  // People call their own tiers so too, but ours has an interval for every unit.
  if (hasOurName(tier)) return isResult || hasBlankUnits(tier) || tiers.some((other) => isCopy(tier, other));
  // Under --output-tier it has any name, but a result must have one.
  return isResult && !tiers.some(hasOurName) && tier === tiers.findLast(holdsOnlyOurLabels);
}

export function holdsOnlyOurLabels({ annotations }: Tier): boolean {
  return annotations.every(({ label }) => LEVEL_LABELS.some((ours) => ours === label));
}

function hasOurName({ name }: Tier): boolean {
  return name.toLowerCase().includes(DEFAULT_TIER_NAME);
}

function isCopy(tier: Tier, other: Tier): boolean {
  const ends = other.annotations.map(({ end }) => end);
  return (
    other !== tier && ends.length === tier.annotations.length && tier.annotations.every(({ end }, i) => end === ends[i])
  );
}

function hasBlankUnits({ annotations }: Tier): boolean {
  return annotations.some(({ label }, i) => label === "" && annotations[i + 1]?.label === "");
}
