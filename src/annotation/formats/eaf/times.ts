/** Gives each annotation the times that ELAN shows, and marks those that ELAN makes up. */
import { InputError } from "../../../common/errors.js";
import { MAX_DEPTH } from "../../limits.js";
import type { Annotation } from "../../model.js";
import type { RawAnnotation, RawEaf } from "./parse.js";

/** The annotations of each raw tier, in the same order as the raw ones. */
export function timedAnnotations(eaf: RawEaf): Annotation[][] {
  const guesses = guessUnalignedSlots(eaf);
  const timeOf = (slot: string | undefined, { id }: RawAnnotation) => {
    const time = guesses.get(slot ?? "") ?? eaf.slots.get(slot ?? "");
    if (time === undefined) throw broken(`Annotation ${id} uses the time slot "${slot ?? ""}", which does not exist`);
    return time / 1000;
  };
  const parentOf = parentFinder(eaf);
  const shares = new Map(eaf.tiers.flatMap((tier) => sharesOfSubdivisions(tier.annotations)));
  const known = new Map<RawAnnotation, Annotation>();

  const resolve = (raw: RawAnnotation, depth: number): Annotation => {
    const { id, label, startSlot, endSlot } = raw;
    if (raw.parentId === undefined) {
      const isGuess = guesses.has(startSlot ?? "") || guesses.has(endSlot ?? "");
      return marked({ start: timeOf(startSlot, raw), end: timeOf(endSlot, raw), label, id }, isGuess);
    }
    if (depth > MAX_DEPTH) throw broken(`Annotation ${id} depends on itself, or on over ${MAX_DEPTH} levels of others`);
    const rawParent = parentOf(raw);
    const parent = known.get(rawParent) ?? resolve(rawParent, depth + 1);
    known.set(rawParent, parent);
    const share = shares.get(raw);
    if (!share) return marked({ start: parent.start, end: parent.end, label, id }, parent.interpolated);
    const from = Math.round(parent.start * 1000);
    const length = Math.round(parent.end * 1000) - from;
    const boundary = (index: number) => (from + Math.trunc((length * index) / share.count)) / 1000;
    return marked({ start: boundary(share.index), end: boundary(share.index + 1), label, id }, true);
  };
  return eaf.tiers.map((tier) => tier.annotations.map((raw) => resolve(raw, 0)));
}

function marked(annotation: Annotation, isInterpolated: boolean | undefined): Annotation {
  return isInterpolated ? { ...annotation, interpolated: true } : annotation;
}

function broken(cause: string): InputError {
  return new InputError(`${cause}. ELAN cannot open this file either; correct it, or go back to an earlier copy.`);
}

/** Some tools repeat ids, so the parent tier is searched before the whole file. */
function parentFinder({ tiers }: RawEaf): (raw: RawAnnotation) => RawAnnotation {
  const parents = new Map<RawAnnotation, RawAnnotation | undefined>();
  const indexes = new Map<string | undefined, Map<string, RawAnnotation>>();
  const indexOf = (name: string | undefined) => {
    const named = indexes.has(name) ? [] : tiers.filter((tier) => !name || tier.element.attributes.TIER_ID === name);
    const index = indexes.get(name) ?? new Map(named.flatMap((tier) => tier.annotations.map((raw) => [raw.id, raw])));
    indexes.set(name, index);
    return index;
  };
  for (const { element, annotations } of tiers) {
    for (const raw of annotations) {
      if (raw.parentId === undefined) continue;
      parents.set(raw, indexOf(element.attributes.PARENT_REF).get(raw.parentId) ?? indexOf("").get(raw.parentId));
    }
  }
  return (raw) => {
    const parent = parents.get(raw);
    if (!parent) throw broken(`Annotation ${raw.id} depends on annotation "${raw.parentId}", which does not exist`);
    return parent;
  };
}

/** The place of each annotation that shares its parent with others, in the order of the PREVIOUS_ANNOTATION chain. */
function sharesOfSubdivisions(annotations: readonly RawAnnotation[]) {
  const families = new Map<string, RawAnnotation[]>();
  for (const raw of annotations) {
    if (raw.parentId !== undefined && !families.get(raw.parentId)?.push(raw)) families.set(raw.parentId, [raw]);
  }
  return [...families.values()]
    .filter((family) => family.length > 1)
    .flatMap((family) => {
      const following = new Map(family.map((raw) => [raw.previousId, raw]));
      const chain = new Set<RawAnnotation>();
      for (let raw = following.get(undefined); raw && !chain.has(raw); raw = following.get(raw.id)) chain.add(raw);
      const ordered = chain.size === family.length ? [...chain] : family;
      return ordered.map((raw, index) => [raw, { index, count: family.length }] as const);
    });
}

/** Times for the slots that have none: spread evenly along their tier's chain, or else along the file's order. */
function guessUnalignedSlots({ slots, tiers }: RawEaf): Map<string, number> {
  const guesses = new Map<string, number>();
  const unaligned = new Set<string>();
  for (const [slot, time] of slots) if (Number.isNaN(time)) unaligned.add(slot);
  if (unaligned.size === 0) return guesses;
  const timeOf = (slot: string) => guesses.get(slot) ?? slots.get(slot) ?? 0;
  const spread = (run: readonly string[], from: number, to: number) => {
    run.forEach((slot, i) => {
      guesses.set(slot, from + Math.trunc(((to - from) * (i + 1)) / (run.length + 1)));
      unaligned.delete(slot);
    });
  };

  const parentNames = new Map(tiers.map(({ element: { attributes } }) => [attributes.TIER_ID, attributes.PARENT_REF]));
  const depthOf = (name: string | undefined, depth = 0): number =>
    name === undefined || depth > MAX_DEPTH ? depth : depthOf(parentNames.get(name), depth + 1);
  const parentsFirst = tiers.toSorted(
    (a, b) => depthOf(a.element.attributes.TIER_ID) - depthOf(b.element.attributes.TIER_ID),
  );
  for (const { annotations } of parentsFirst) {
    const nextSlots = new Map(annotations.map((raw) => [raw.startSlot, raw.endSlot]));
    for (const { startSlot, endSlot } of annotations) {
      if (startSlot === undefined || unaligned.has(startSlot)) continue;
      const run: string[] = [];
      let slot = endSlot;
      while (slot !== undefined && unaligned.has(slot)) {
        run.push(slot);
        const next = nextSlots.get(slot);
        // Using each link once keeps a circular chain from running for ever.
        nextSlots.delete(slot);
        slot = next;
      }
      if (slot !== undefined) spread(run, timeOf(startSlot), timeOf(slot));
    }
  }

  let run: string[] = [];
  let reached = 0;
  for (const slot of slots.keys()) {
    if (unaligned.has(slot)) {
      run.push(slot);
      continue;
    }
    spread(run, reached, timeOf(slot));
    run = [];
    reached = timeOf(slot);
  }
  spread(run, reached, reached);
  return guesses;
}
