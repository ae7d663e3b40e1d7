/** Adds or replaces tiers by inserting text. Of the bytes already there, only the id counter and media paths change. */
import { InputError } from "../../../common/errors.js";
import { type Edit, editText, insertion } from "../../edits.js";
import type { MediaRelocation, NewTier, Tier, TierChange, Writer } from "../../model.js";
import { AnnotationMaker } from "./annotations.js";
import { blankEaf } from "./blank.js";
import { Definitions, description } from "./definitions.js";
import { childrenNamed, type RawAnnotation, type XmlElement } from "./parse.js";
import { placed } from "./placement.js";
import { type Eaf, headerOf, mediaElements, missingDescriptions } from "./read.js";
import { keptAnnotations } from "./replacement.js";
import { element, type NewElement, XmlWriter, xmlSafe } from "./xml.js";

export const writer: Writer<Eaf> = { blank: (_, media) => blankEaf(media), place: placed, extend };

async function extend(eaf: Eaf, changes: readonly TierChange[], relocate?: MediaRelocation): Promise<Uint8Array> {
  const { raw } = eaf;
  const xml = new XmlWriter(raw);
  const counter = childrenNamed(headerOf(raw), "PROPERTY").find(
    ({ attributes, text }) => attributes.NAME === "lastUsedAnnotationId" && text.trim(),
  );
  const usedIds = raw.tiers.flatMap((tier) => tier.annotations.map(({ id }) => id));
  const maker = new AnnotationMaker([...raw.slots.keys(), ...usedIds, `a${counter?.text.trim()}`]);
  const lastBefore = maker.lastAnnotation;
  const tiers = new TierMaker(maker, new Definitions(raw));
  const edits = [
    ...(relocate ? mediaEdits(eaf, relocate, xml) : []),
    ...missingDescriptions(raw).map(({ vocabulary, language }) => xml.prepend(vocabulary, description(language))),
  ];
  const sections: NewElement[] = [];

  const kept = keptAnnotations(eaf, changes);
  for (const { tier } of changes) {
    const made = tiers.make(tier, kept.get(tier));
    const old = raw.tiers.find(({ element }) => element.attributes.TIER_ID === tier.name)?.element;
    if (old) edits.push({ from: old.from, to: old.to, insert: xml.print(made, 1) });
    else sections.push(made);
  }
  const slots = maker.slots();
  if (slots.length > 0) {
    const [timeOrder] = childrenNamed(raw.root, "TIME_ORDER");
    if (timeOrder) edits.push(xml.append(raw, timeOrder, slots));
    else sections.push(element("TIME_ORDER", {}, slots));
  }
  if (counter && maker.lastAnnotation > lastBefore) {
    edits.push({ from: counter.opened, to: counter.closing, insert: `${maker.lastAnnotation}` });
  }
  return editText(raw, [...edits, ...xml.addSections(raw, [...sections, ...tiers.definitions.added])]);
}

class TierMaker {
  readonly definitions: Definitions;
  readonly #maker: AnnotationMaker;
  /** The annotation ids of the tiers made so far, which later ones may refer to. */
  readonly #ids = new Map<Tier | NewTier, string[]>();

  constructor(maker: AnnotationMaker, definitions: Definitions) {
    this.#maker = maker;
    this.definitions = definitions;
  }

  make(tier: NewTier, kept: readonly (RawAnnotation | undefined)[] = []): NewElement {
    const { name, intervals, parent, isIncluded } = tier;
    if (xmlSafe(name) !== name) {
      throw new InputError("An EAF tier's name cannot hold a control character. Give another with --output-tier.");
    }
    const labels = tier.vocabulary?.filter((label) => label !== "") ?? [];
    const vocabulary = labels.length > 0 ? this.definitions.vocabulary(labels) : undefined;
    const ids = intervals.map((_, i) => kept[i]?.id ?? this.#maker.newId());
    this.#ids.set(tier, ids);
    const parentIds = parent && !isIncluded ? this.#idsOf(parent) : undefined;
    const annotations = intervals.map((interval, i) => {
      const entryId = vocabulary?.entries.get(interval.label);
      return parentIds
        ? this.#maker.associated(ids[i], parentIds[i], interval.label, entryId)
        : this.#maker.aligned(ids[i], interval, entryId, kept[i]);
    });
    const constraint = parent && (isIncluded ? "Included_In" : "Symbolic_Association");
    const attributes = {
      ANNOTATOR: tier.annotator,
      LINGUISTIC_TYPE_REF: this.definitions.typeId(constraint, vocabulary?.id),
      PARENT_REF: parent?.name,
      PARTICIPANT: tier.participant || parent?.participant,
      TIER_ID: name,
    };
    return element("TIER", attributes, annotations);
  }

  #idsOf(tier: Tier | NewTier): readonly (string | undefined)[] | undefined {
    return "annotations" in tier ? tier.annotations.map(({ id }) => id) : this.#ids.get(tier);
  }
}

function mediaEdits({ raw, media }: Eaf, relocate: MediaRelocation, xml: XmlWriter): Edit[] {
  return mediaElements(raw).flatMap((descriptor, i) => {
    const url = descriptor.name === "MEDIA_DESCRIPTOR" ? relocate(media[i]) : undefined;
    if (url === undefined || url === media[i].relativeUrl) return [];
    return attributeEdit(raw.text, descriptor, "RELATIVE_MEDIA_URL", xml.escape(url));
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
