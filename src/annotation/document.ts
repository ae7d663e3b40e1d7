/** Reading, extending and creating annotation files, whatever their format. */
import { InputError } from "../common/errors.js";
import type { Interval, Span } from "../common/span.js";
import { isMark, isPauseLabel, vocabularyOf } from "./labels.js";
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
import { parseTierName } from "./tier-names.js";
import { alignedWithWords } from "./units.js";

/** Each format by its file extension. A format's code loads when a file needs it. */
const FORMATS: Record<AnnotationFormat, () => Promise<{ format: FileFormat }>> = {
  textgrid: () => import("./textgrid/format.js"),
  eaf: () => import("./eaf/format.js"),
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

/** The file that `document` was read from, with the tiers in it. `changed` is false when all were up to date. */
export async function addTiers(
  document: AnnotationDocument,
  tiers: readonly NewTier[],
  { replace = false, relativeMediaUrl }: AddOptions = {},
): Promise<{ bytes: Uint8Array; changed: boolean }> {
  const original = originals.get(document);
  if (!original) throw new TypeError("addTiers needs a document from readAnnotation.");
  const { format } = await FORMATS[document.format]();
  const changes = tiers.flatMap((given): TierChange[] => {
    const tier = alignedWithWords({ ...given, wordTier: counterpartIn(document, given.wordTier) });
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
  const shifted = <T extends Span>(item: T): T => ({
    ...item,
    start: later(item.start, shift),
    end: later(item.end, shift),
  });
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
    wordTier: tier.wordTier && document.tiers[from?.tiers.indexOf(tier.wordTier) ?? -1],
  }));
  return (await addTiers(document, moved, { replace })).bytes;
}

/** A sum of times without the rounding noise of floating point, so that 0.1 + 0.2 is written as 0.3. */
function later(time: number, shift: number): number {
  return shift === 0 ? time : Math.round((time + shift) * 1e9) / 1e9;
}

/** The word tier in this document, which may be an earlier result and not the file that was analysed. */
function counterpartIn({ tiers }: AnnotationDocument, wordTier: Tier | undefined): Tier | undefined {
  return wordTier && (tiers.includes(wordTier) ? wordTier : tiers.find(({ name }) => name === wordTier.name));
}

function checkReplaceable([existing, another]: readonly Tier[], replace: boolean): void {
  const otherName = "give the new tier another name with --output-tier";
  if (another) throw new InputError(`Several tiers are called "${existing.name}". Rename them, or ${otherName}.`);
  if (isUsersOwn(existing)) {
    throw new InputError(`Tier "${existing.name}" holds other work and is never replaced. To keep it, ${otherName}.`);
  }
  if (!replace) {
    throw new InputError(
      `Tier "${existing.name}" already exists and differs, so it may have been corrected by hand. ` +
        `Use --replace to overwrite it, or ${otherName}.`,
    );
  }
}

/** Whether a tier is plainly not one of ours, even after corrections. */
function isUsersOwn({ name, kind, annotations }: Tier): boolean {
  const labelled = annotations.filter(({ label }) => !isPauseLabel(label));
  const texts = labelled.filter(({ label }) => !isMark(label));
  if (kind === "point") return true;
  if (/prominence/i.test(name) || texts.length <= labelled.length / 2) return false;
  return (
    parseTierName(name).role !== undefined ||
    vocabularyOf(texts).size > 3 ||
    texts.some(({ label }) => /\S\s+\S+\s+\S/.test(label))
  );
}
