/** Adds or replaces tiers by inserting text. Of the bytes already there, only the id counter and media paths change. */
import { InputError } from "../../../common/errors.js";
import type { Interval } from "../../../common/span.js";
import { type Edit, editText, insertion } from "../../edits.js";
import type { MediaRelocation, NewTier, Tier, TierChange } from "../../model.js";
import { AnnotationMaker, alignable } from "./annotations.js";
import { Definitions } from "./definitions.js";
import { childrenNamed, type RawEaf, type XmlElement } from "./parse.js";
import { type Eaf, headerOf, mediaElements } from "./read.js";
import { checkDependants, keptAnnotations } from "./replacement.js";
import { element, type NewElement, XmlWriter, xmlSafe } from "./xml.js";

export function extendEaf(eaf: Eaf, changes: readonly TierChange[], relocate?: MediaRelocation): Uint8Array {
  const { raw } = eaf;
  const writer = new XmlWriter(raw);
  const definitions = new Definitions(raw);
  const counter = childrenNamed(headerOf(raw), "PROPERTY").find(
    ({ attributes, text }) => attributes.NAME === "lastUsedAnnotationId" && text.trim(),
  );
  const maker = new AnnotationMaker([...raw.slots.keys(), ...annotationIds(raw), `a${counter?.text.trim()}`]);
  const lastBefore = maker.lastAnnotation;
  const edits = relocate ? mediaEdits(eaf, relocate, writer) : [];
  const sections: NewElement[] = [];

  for (const change of changes) {
    const tier = tierElement(eaf, change, maker, definitions);
    const old = raw.tiers.find(({ element }) => element.attributes.TIER_ID === change.tier.name)?.element;
    if (old) edits.push({ from: old.from, to: old.to, insert: writer.print(tier, 1) });
    else sections.push(tier);
  }
  const slots = maker.slots();
  if (slots.length > 0) {
    const [timeOrder] = childrenNamed(raw.root, "TIME_ORDER");
    if (timeOrder) edits.push(writer.append(raw, timeOrder, slots));
    else sections.push(element("TIME_ORDER", {}, slots));
  }
  if (counter && maker.lastAnnotation > lastBefore) {
    edits.push({ from: counter.opened, to: counter.closing, insert: `${maker.lastAnnotation}` });
  }
  return editText(raw, [...edits, ...writer.addSections(raw, [...sections, ...definitions.added])]);
}

/** The tier that a new one can depend on, and the units that it then has. */
export function placementOf(
  { raw }: Eaf,
  { parent, intervals }: NewTier,
): { parent?: Tier; units: readonly Interval[] } {
  const wordTier = parent && "annotations" in parent ? parent : undefined;
  const wordIds = new Set(wordTier?.annotations.map(({ id }) => id));
  // A reference to an id that the file repeats could attach to the wrong annotation.
  const isSound = wordTier && annotationIds(raw).filter((id) => wordIds.has(id)).length === wordIds.size;
  return isSound ? { parent: wordTier, units: intervals } : { units: alignable(intervals) };
}

function annotationIds({ tiers }: RawEaf): string[] {
  return tiers.flatMap((tier) => tier.annotations.map(({ id }) => id));
}

function tierElement(eaf: Eaf, { tier, replaces }: TierChange, maker: AnnotationMaker, definitions: Definitions) {
  if (xmlSafe(tier.name) !== tier.name) {
    throw new InputError("An EAF tier's name cannot hold a control character. Give another with --output-tier.");
  }
  const { parent, units } = placementOf(eaf, tier);
  const kept = replaces ? keptAnnotations(eaf, replaces, units) : [];
  if (replaces) checkDependants(eaf, replaces, kept, !parent);
  const labels = tier.vocabulary?.filter((label) => label !== "") ?? [];
  const vocabulary = labels.length > 0 ? definitions.vocabulary(labels) : undefined;
  const annotations = units.map((unit, i) => {
    const entryId = vocabulary?.entries.get(unit.label);
    return parent
      ? maker.associated(parent.annotations[i].id, unit.label, entryId, kept[i])
      : maker.aligned(unit, entryId, kept[i]);
  });
  const attributes = {
    ANNOTATOR: tier.annotator,
    LINGUISTIC_TYPE_REF: definitions.typeId(parent !== undefined, vocabulary?.id),
    PARENT_REF: parent?.name,
    PARTICIPANT: tier.participant || parent?.participant,
    TIER_ID: tier.name,
  };
  return element("TIER", attributes, annotations);
}

function mediaEdits({ raw, media }: Eaf, relocate: MediaRelocation, writer: XmlWriter): Edit[] {
  return mediaElements(raw).flatMap((descriptor, i) => {
    const url = descriptor.name === "MEDIA_DESCRIPTOR" ? relocate(media[i]) : undefined;
    if (url === undefined || url === media[i].relativeUrl) return [];
    return attributeEdit(raw.text, descriptor, "RELATIVE_MEDIA_URL", writer.escape(url));
  });
}

function attributeEdit(text: string, { name: tag, from, opened }: XmlElement, name: string, value: string): Edit {
  let end = from + 1 + tag.length;
  for (const match of text.slice(from, opened).matchAll(/\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g)) {
    end = from + match.index + match[0].length;
    if (match[1] === name) return { from: end - match[2].length + 1, to: end - 1, insert: value };
  }
  return insertion(end, ` ${name}="${value}"`);
}
