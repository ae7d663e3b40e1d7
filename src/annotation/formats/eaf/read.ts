/** Turns a parsed EAF into the tier model. */
import type { Annotation, AnnotationDocument, MediaLink, Tier } from "../../model.js";
import { blankEaf } from "./blank.js";
import { childrenNamed, parseEaf, type RawEaf, type XmlElement } from "./parse.js";
import { timedAnnotations } from "./times.js";

export interface Eaf extends AnnotationDocument {
  readonly raw: RawEaf;
  /** The annotation ids that occur twice, as some tools write them. */
  readonly repeatedIds: ReadonlySet<string>;
  /** The names of the tiers whose annotations refer to others, and have no time slots. */
  readonly symbolicTiers: ReadonlySet<string>;
}

/** ELAN opens a file with no content as an empty document. */
function orBlank(bytes: Uint8Array): Uint8Array {
  return bytes.length < 100 && Buffer.from(bytes).toString().trim() === "" ? blankEaf([]) : bytes;
}

export function readMedia(bytes: Uint8Array): MediaLink[] {
  return mediaElements(parseEaf(orBlank(bytes), { headerOnly: true })).map(mediaLink);
}

export function read(bytes: Uint8Array): Eaf {
  const raw = parseEaf(orBlank(bytes));
  const timed = timedAnnotations(raw);
  const tiers = new Map<string, Tier & { annotations: Annotation[] }>();
  const [ids, repeatedIds, symbolicTiers] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let end = 0;
  raw.tiers.forEach(({ element: { attributes }, annotations }, i) => {
    const name = attributes.TIER_ID ?? "";
    for (const { id } of annotations) (ids.has(id) ? repeatedIds : ids).add(id);
    if (annotations[0]?.parentId !== undefined) symbolicTiers.add(name);
    // ELAN merges tiers that share a name.
    const tier = tiers.get(name) ?? {
      name,
      kind: "interval",
      annotations: [],
      participant: attributes.PARTICIPANT?.trim() || undefined,
      parent: attributes.PARENT_REF,
      annotator: attributes.ANNOTATOR,
      type: attributes.LINGUISTIC_TYPE_REF,
    };
    tiers.set(name, tier);
    for (const annotation of timed[i]) {
      tier.annotations.push(annotation);
      end = Math.max(end, annotation.end);
    }
  });
  for (const tier of tiers.values()) tier.annotations.sort((a, b) => a.start - b.start || a.end - b.end);
  const media = mediaElements(raw).map(mediaLink);
  const needsRepair = missingDescriptions(raw).length > 0;
  return {
    format: "eaf",
    start: 0,
    end,
    tiers: [...tiers.values()],
    media,
    needsRepair,
    raw,
    repeatedIds,
    symbolicTiers,
  };
}

/** The schema allows a vocabulary to have entries in a language without a DESCRIPTION in it. ELAN does not. */
export function missingDescriptions({ root }: RawEaf): { vocabulary: XmlElement; language: string | undefined }[] {
  return childrenNamed(root, "CONTROLLED_VOCABULARY").flatMap((vocabulary) => {
    const values = childrenNamed(vocabulary, "CV_ENTRY_ML").flatMap((entry) => childrenNamed(entry, "CVE_VALUE"));
    const languages = new Set(values.map(({ attributes }) => attributes.LANG_REF));
    for (const { attributes } of childrenNamed(vocabulary, "DESCRIPTION")) languages.delete(attributes.LANG_REF);
    return [...languages].map((language) => ({ vocabulary, language }));
  });
}

export function headerOf({ root }: RawEaf): XmlElement | undefined {
  return childrenNamed(root, "HEADER")[0];
}

/** One for each of the document's `media`. */
export function mediaElements(raw: RawEaf): XmlElement[] {
  const header = headerOf(raw);
  const descriptors = childrenNamed(header, "MEDIA_DESCRIPTOR");
  // The oldest files name their one media file in the header itself.
  return descriptors.length === 0 && header?.attributes.MEDIA_FILE ? [header] : descriptors;
}

function mediaLink({ attributes }: XmlElement): MediaLink {
  const origin = Number(attributes.TIME_ORIGIN);
  return {
    url: attributes.MEDIA_URL ?? attributes.MEDIA_FILE ?? "",
    relativeUrl: attributes.RELATIVE_MEDIA_URL,
    mimeType: attributes.MIME_TYPE ?? "",
    extractedFrom: attributes.EXTRACTED_FROM,
    timeOrigin: Number.isFinite(origin) ? origin / 1000 : 0,
  };
}
