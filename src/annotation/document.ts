/** Reading, extending and creating annotation files, whatever their format. */
import { shiftedBy } from "../common/shifted.js";
import type { Interval, Span } from "../common/span.js";
import { fileTooLarge, MAX_ANNOTATION_BYTES } from "./limits.js";
import type {
  AnnotationDocument,
  AnnotationFormat,
  FileFormat,
  MediaLink,
  MediaRelocation,
  NewTier,
  Tier,
  TierChange,
} from "./model.js";
import { checkReplaceable } from "./name-clash.js";
import { alignedWithWords } from "./units.js";

/** Each format by its file extension. A format's code loads when a file needs it. */
const FORMATS: Record<AnnotationFormat, () => Promise<{ format: FileFormat }>> = {
  textgrid: () => import("./formats/textgrid/format.js"),
  eaf: () => import("./formats/eaf/format.js"),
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
  const document = await (await FORMATS[format]()).format.read(bytes);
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
): Promise<{ bytes: Uint8Array; changed: boolean }> {
  const original = originals.get(document);
  if (!original || document.format === "transcript")
    throw new TypeError("addTiers needs a document from readAnnotation.");
  const { format } = await FORMATS[document.format]();
  const changes = tiers.flatMap((given): TierChange[] => {
    const tier = alignedWithWords({ ...given, parent: counterpartIn(document, given.parent) });
    const namesakes = document.tiers.filter(({ name }) => name === tier.name);
    if (namesakes.some((existing) => format.isUpToDate(document, existing, tier))) return [];
    if (namesakes.length > 0) checkReplaceable(namesakes, replace);
    return [{ tier, replaces: namesakes[0] }];
  });
  const changed = changes.length > 0;
  const mayMove = relativeMediaUrl && document.media.length > 0;
  return { bytes: changed || mayMove ? await format.extend(document, changes, relativeMediaUrl) : original, changed };
}

/** A new file, for audio alone or in the other format. */
export async function createAnnotation(
  format: AnnotationFormat,
  { span, tiers, from, media = from?.media[0], replace }: NewAnnotation,
): Promise<Uint8Array> {
  // A TextGrid cannot state a time origin, nor an EAF a negative one, so the times move onto the audio's own clock.
  const origin = media?.timeOrigin ?? 0;
  const shift = format === "eaf" && origin > 0 && from?.format !== "textgrid" ? 0 : origin;
  const shifted = <T extends Span>(item: T): T => shiftedBy(item, shift);
  const carried = from?.tiers.map((tier) => ({ ...tier, annotations: tier.annotations.map(shifted) })) ?? [];
  const domain = shifted({
    start: Math.min(span.start, from?.start ?? span.start),
    end: Math.max(span.end, from?.end ?? span.end),
  });
  const bytes = (await FORMATS[format]()).format.create({
    format,
    start: shift > 0 ? Math.min(0, domain.start) : domain.start,
    end: domain.end,
    tiers: carried,
    media: media ? [{ ...media, timeOrigin: origin - shift }] : [],
  });
  const document = await readAnnotation(bytes, format);
  const moved = tiers.map((tier) => ({
    ...tier,
    intervals: tier.intervals.map<Interval>(shifted),
    parent: document.tiers[from?.tiers.indexOf(tier.parent as Tier) ?? -1],
  }));
  return (await addTiers(document, moved, { replace })).bytes;
}

/** The word tier in this document, which may be an earlier result and not the file that was analysed. */
function counterpartIn({ tiers }: AnnotationDocument, parent: NewTier["parent"]): Tier | undefined {
  return tiers.find((tier) => tier === parent) ?? tiers.find(({ name }) => name === parent?.name);
}
