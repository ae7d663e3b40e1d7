/** Replaces tiers without cutting loose the user's annotations that depend on them. */
import { InputError } from "../../../common/errors.js";
import type { Span } from "../../../common/span.js";
import type { NewTier, Tier, TierChange } from "../../model.js";
import { childrenNamed, type RawAnnotation } from "./parse.js";
import type { Eaf } from "./read.js";

type Kept = (RawAnnotation | undefined)[];

/** For each unit of a tier that replaces another, the old annotation with its times, whose id and slots it takes over. */
export function keptAnnotations(eaf: Eaf, changes: readonly TierChange[]): Map<NewTier, Kept> {
  const kept = new Map<NewTier, Kept>();
  /** The name of its tier, for each id that goes. */
  const lostIds = new Map<string | undefined, string>();
  const unfitParents = new Set<string | undefined>();
  for (const { tier, replaces: old } of changes) {
    if (!old) continue;
    const matches = sameTimed(eaf, old, tier.intervals);
    const keptIds = new Set<string | undefined>(matches.flatMap((raw) => raw?.id ?? []));
    const lost = old.annotations.filter(({ id }) => !keptIds.has(id));
    for (const { id } of lost) lostIds.set(id, old.name);
    // An alignable child names no parent annotation, so any lost one could be its parent.
    if (lost.length > 0 || (tier.parent && !tier.isIncluded)) unfitParents.add(old.name);
    kept.set(tier, matches);
  }
  if (kept.size === 0) return kept;

  const replaced = new Set(changes.map(({ replaces }) => replaces?.name));
  for (const { element, annotations } of eaf.raw.tiers) {
    const { TIER_ID: name, PARENT_REF: parent } = element.attributes;
    if (replaced.has(name)) continue;
    for (const { parentId } of annotations) {
      // A reference holds even where the tier's PARENT_REF is missing or wrong.
      const needed = parentId === undefined ? unfitParents.has(parent) && parent : lostIds.get(parentId);
      if (needed) throw dependence(`Tier "${name}"`, needed);
    }
  }
  for (const { attributes } of childrenNamed(eaf.raw.root, "REF_LINK_SET").flatMap(({ children }) => children)) {
    for (const id of [attributes.REF1, attributes.REF2, ...(attributes.REFS?.split(/\s+/) ?? [])]) {
      const needed = lostIds.get(id);
      if (needed) throw dependence("A set of reference links", needed);
    }
  }
  return kept;
}

function sameTimed({ raw }: Eaf, old: Tier, units: readonly Span[]): Kept {
  const rawTiers = raw.tiers.filter(({ element }) => element.attributes.TIER_ID === old.name);
  if (rawTiers.length > 1) {
    throw new InputError(`Two tiers are called "${old.name}". Save the file from ELAN, which merges them.`);
  }
  const rawById = new Map(rawTiers[0].annotations.map((annotation) => [annotation.id, annotation]));
  const keyOf = ({ start, end }: Span) => `${start} ${end}`;
  const idByTimes = new Map(old.annotations.map((annotation) => [keyOf(annotation), annotation.id]));
  return units.map((unit) => {
    const match = rawById.get(idByTimes.get(keyOf(unit)) ?? "");
    idByTimes.delete(keyOf(unit));
    return match;
  });
}

function dependence(dependant: string, tierName: string): InputError {
  return new InputError(
    `${dependant} depends on annotations of "${tierName}" that the new result does not have. ` +
      "Give the new tier another name with --output-tier.",
  );
}
