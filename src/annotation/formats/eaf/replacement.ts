/** Replaces a tier without cutting loose the user's annotations that depend on it. */
import { InputError } from "../../../common/errors.js";
import type { Span } from "../../../common/span.js";
import type { Tier } from "../../model.js";
import { childrenNamed, type RawAnnotation } from "./parse.js";
import type { Eaf } from "./read.js";

/** For each new unit, the old annotation with the same times, whose id and slots it takes over. */
export function keptAnnotations(eaf: Eaf, old: Tier, units: readonly Span[]): (RawAnnotation | undefined)[] {
  const rawTiers = eaf.raw.tiers.filter(({ element }) => element.attributes.TIER_ID === old.name);
  if (rawTiers.length > 1) {
    throw new InputError(`Two tiers are called "${old.name}". Save the file from ELAN, which merges them.`);
  }
  const rawById = new Map(rawTiers[0].annotations.map((raw) => [raw.id, raw]));
  const keyOf = ({ start, end }: Span) => `${start} ${end}`;
  const idByTimes = new Map(old.annotations.map((annotation) => [keyOf(annotation), annotation.id]));
  return units.map((unit) => {
    const raw = rawById.get(idByTimes.get(keyOf(unit)) ?? "");
    idByTimes.delete(keyOf(unit));
    return raw;
  });
}

export function checkDependants(
  { raw }: Eaf,
  old: Tier,
  kept: readonly (RawAnnotation | undefined)[],
  isAlignable: boolean,
): void {
  const lostIds = new Set(old.annotations.map(({ id }) => id));
  for (const annotation of kept) lostIds.delete(annotation?.id);
  const child = raw.tiers.find(({ element: { attributes }, annotations }) => {
    if (attributes.TIER_ID === old.name) return false;
    // An alignable child names no parent annotation, so any lost one could be its parent.
    const losesParent = attributes.PARENT_REF === old.name && (lostIds.size > 0 || !isAlignable);
    // A reference holds even where the tier's PARENT_REF is missing or wrong.
    return annotations.some(({ parentId }) => (parentId === undefined ? losesParent : lostIds.has(parentId)));
  });
  const linkSet = childrenNamed(raw.root, "REF_LINK_SET").find(({ children }) =>
    children.some(({ attributes: { REF1, REF2, REFS } }) =>
      [REF1, REF2, ...(REFS?.split(/\s+/) ?? [])].some((id) => lostIds.has(id)),
    ),
  );
  if (!child && !linkSet) return;
  const dependant = child ? `Tier "${child.element.attributes.TIER_ID}"` : "A set of reference links";
  throw new InputError(
    `${dependant} depends on annotations of "${old.name}" that the new result does not have. ` +
      "Give the new tier another name with --output-tier.",
  );
}
