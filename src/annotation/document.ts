/** Reading, extending and creating annotation files, whatever their format. */
import { groupBy } from "../common/group-by.js";
import type { Span } from "../common/span.js";
import { requireReadableText } from "./encoding.js";
import { fileTooLarge, MAX_ANNOTATION_BYTES } from "./limits.js";
import type {
  AnnotationDocument,
  AnnotationFormat,
  MediaLink,
  MediaRelocation,
  NewTier,
  Tier,
  TierChange,
  Writer,
} from "./model.js";
import { checkReplaceable } from "./name-clash.js";
import { sameIntervals } from "./units.js";

type Reader = { read(bytes: Uint8Array): AnnotationDocument | Promise<AnnotationDocument> };

/** Each format by its file extension. A format's code loads when a file needs it. */
const FORMATS: Record<AnnotationFormat, { reader(): Promise<Reader>; writer(): Promise<{ writer: Writer }> }> = {
  textgrid: { reader: () => import("./formats/textgrid/read.js"), writer: () => import("./formats/textgrid/write.js") },
  eaf: { reader: () => import("./formats/eaf/read.js"), writer: () => import("./formats/eaf/write.js") },
};

/** The bytes that each document was read from. */
const originals = new WeakMap<AnnotationDocument, Uint8Array>();

export interface AddOptions {
  /** Whether a tier of the same name that differs may be replaced. */
  readonly replace?: boolean;
  /** For the copy of an EAF in another folder. */
  readonly relativeMediaUrl?: MediaRelocation;
}

export interface NewAnnotation {
  /** The stretch that a TextGrid covers. */
  readonly span: Span;
  readonly tiers: readonly NewTier[];
  /** A document whose tiers are carried over, before the new ones. */
  readonly from?: AnnotationDocument;
  /** The audio. Its `timeOrigin` relates it to the clock of the other fields, and may be negative. */
  readonly media?: MediaLink;
  /** Whether a new tier may take the place of one in `from`. */
  readonly replace?: boolean;
}

export function annotationFormatOf(path: string): AnnotationFormat | undefined {
  return (Object.keys(FORMATS) as AnnotationFormat[]).find((name) => path.toLowerCase().endsWith(`.${name}`));
}

export async function readAnnotation(bytes: Uint8Array, format: AnnotationFormat): Promise<AnnotationDocument> {
  if (bytes.length > MAX_ANNOTATION_BYTES) throw fileTooLarge();
  const document = await (await FORMATS[format].reader()).read(bytes);
  originals.set(document, bytes);
  return document;
}

/** The media that an EAF names, without reading its annotations. */
export async function readMediaLinks(bytes: Uint8Array): Promise<MediaLink[]> {
  if (bytes.length > MAX_ANNOTATION_BYTES) throw fileTooLarge();
  return (await import("./formats/eaf/read.js")).readMedia(bytes);
}

/** The file that `document` was read from, with the tiers in it. `changed` is false when all were up to date. */
export async function addTiers(
  document: AnnotationDocument,
  tiers: readonly NewTier[],
  { replace = false, relativeMediaUrl }: AddOptions = {},
): Promise<{ bytes: Uint8Array; changed: boolean; notes: string[] }> {
  const original = originals.get(document);
  if (!original || document.format === "transcript") throw new TypeError("addTiers needs a TextGrid or EAF as read.");
  const { writer } = await FORMATS[document.format].writer();
  const byName = groupBy(document.tiers, ({ name }) => name);
  const notes = document.needsRepair ? ["The file is repaired, so that ELAN can open it."] : [];
  let changes = changesFor(document, tiers, writer);
  const clash = changes.find(({ replaces }) => replaces);
  // A refusal would leave the file broken.
  if (clash && !replace && document.needsRepair) {
    notes.push(`It keeps its earlier tier "${clash.tier.name}". Use --replace for this version's labels.`);
    changes = changes.filter(({ tier, replaces }) => !replaces && (!tier.parent || "annotations" in tier.parent));
  }
  for (const { tier, replaces } of changes) if (replaces) checkReplaceable(byName.get(tier.name) ?? [], tier, replace);
  const changed = changes.length > 0 || document.needsRepair === true;
  const mayMove = relativeMediaUrl && document.media.length > 0;
  const bytes = changed || mayMove ? await writer.extend(document, changes, relativeMediaUrl) : original;
  return { bytes, changed, notes };
}

/** The tiers that the document lacks, or has otherwise. */
function changesFor(document: AnnotationDocument, tiers: readonly NewTier[], writer: Writer): TierChange[] {
  const byName = groupBy(document.tiers, ({ name }) => name);
  const added = new Map<string, NewTier>();
  const upToDate = new Map<NewTier["parent"], Tier>();
  // The document may be an earlier result, and not the file that was analysed.
  const counterpartOf = (parent: Tier | NewTier) => {
    const namesakes = byName.get(parent.name);
    return namesakes?.find((tier) => tier === parent) ?? added.get(parent.name) ?? namesakes?.[0];
  };
  return tiers.flatMap((given) => {
    const tier = writer.place(document, { ...given, parent: given.parent && counterpartOf(given.parent) });
    const namesakes = byName.get(tier.name) ?? [];
    const same = namesakes.find(({ annotations }) => sameIntervals(annotations, tier.intervals));
    const attached = { ...tier, parent: upToDate.get(tier.parent) ?? tier.parent };
    added.set(tier.name, attached);
    if (same) upToDate.set(attached, same);
    return same ? [] : [{ tier: attached, replaces: namesakes[0] }];
  });
}

/** A new file, for audio alone, for a transcript or in the other format. */
export async function createAnnotation(
  format: AnnotationFormat,
  { span, tiers, from, media = from?.media[0], replace }: NewAnnotation,
): Promise<Uint8Array> {
  if (from) requireReadableText(from);
  // A TextGrid cannot state a time origin, nor an EAF a negative one, so the times move onto the audio's own clock.
  const origin = media?.timeOrigin ?? 0;
  const shift = format === "eaf" && origin > 0 && from?.format !== "textgrid" ? 0 : origin;
  const start = Math.min(span.start, from?.start ?? span.start) + shift;
  const domain = {
    start: shift > 0 ? Math.min(0, start) : start,
    end: Math.max(span.end, from?.end ?? span.end) + shift,
  };

  const links = media ? [{ ...media, timeOrigin: origin - shift }] : [];
  const conversion = new (await import("./conversion.js")).Conversion(from, format, shift);
  const { writer } = await FORMATS[format].writer();
  const blank = await readAnnotation(writer.blank(domain, links), format);
  const converted = await writer.extend(blank, changesFor(blank, conversion.carriedTiers(), writer));
  const document = await readAnnotation(converted, format);
  const moved = tiers.map((tier) => conversion.moved(tier, document.tiers));
  return (await addTiers(document, moved, { replace })).bytes;
}
