/** Putting the new tiers into a result file, without losing anything that is already there. */
import { existsSync } from "node:fs";
import { dirname, extname, relative, resolve, sep } from "node:path";
import { addTiers, annotationFormatOf, createAnnotation, readAnnotation } from "../annotation/document.js";
import type { AnnotationDocument, AnnotationFormat, MediaLink, NewTier } from "../annotation/model.js";
import { isVideoPath } from "../audio/extensions.js";
import { InputError } from "../common/errors.js";
import { shiftedBy } from "../common/shifted.js";
import type { DetectOptions } from "../detection/options.js";
import { newTiersOf } from "../detection/outputs.js";
import type { Detection } from "../detection/types.js";
import type { Input } from "./inputs.js";
import { readUserFile } from "./read.js";
import type { FileSource } from "./source.js";
import { namesOfTiersNotIn } from "./tier-differences.js";
import { writeAtomically } from "./write.js";

export interface Saving {
  readonly input: Input;
  readonly source: FileSource;
  readonly detection: Detection;
  readonly resultPath: string;
  readonly options: DetectOptions & { readonly replace?: boolean };
}

/** `changed` is false when the file was up to date, and so left untouched. */
export async function saveResult(saving: Saving): Promise<{ changed: boolean; notes: string[] }> {
  const { resultPath, detection, options } = saving;
  const tiers = newTiersOf(detection, options);
  const format = annotationFormatOf(resultPath) as AnnotationFormat;
  const { bytes, changed, notes } = existsSync(resultPath)
    ? await extended(saving, tiers, format)
    : { bytes: await created(saving, tiers, format), changed: true, notes: [] };
  if (changed) await writeAtomically(resultPath, bytes);
  return { changed, notes };
}

async function created(saving: Saving, tiers: NewTier[], format: AnnotationFormat): Promise<Uint8Array> {
  const { input, source, detection, resultPath, options } = saving;
  const { document } = source;
  const { replace } = options;
  if (document?.format === format) {
    const relativeMediaUrl = (link: MediaLink) => {
      const file = input.linkedFiles?.[link.url];
      return file && relativeUrl(resultPath, file);
    };
    const moves = format === "eaf" && resolve(dirname(resultPath)) !== resolve(dirname(input.path));
    return (await addTiers(document, tiers, { replace, relativeMediaUrl: moves ? relativeMediaUrl : undefined })).bytes;
  }
  const { span } = detection.recording;
  const media = linkTo(source.audioPath, resultPath, 0 - span.start);
  return createAnnotation(format, { span, tiers, from: document, media, replace });
}

/** The file is read only now, so that what someone saved in it during the analysis is kept too. */
async function extended(saving: Saving, tiers: NewTier[], format: AnnotationFormat) {
  const { input, source, detection, resultPath, options } = saving;
  const { document, annotationBytes } = source;
  try {
    const bytes = readUserFile(resultPath);
    const existing = document && annotationBytes?.equals(bytes) ? document : await readAnnotation(bytes, format);
    const isCopy = document?.format === format;
    // A file in the other format was put on the audio's own clock.
    const shift = isCopy ? 0 : -detection.recording.span.start;
    const moved = tiers.map((tier) => ({ ...tier, intervals: tier.intervals.map((unit) => shiftedBy(unit, shift)) }));
    const result = { ...(await addTiers(existing, moved, { replace: options.replace })), notes: [] };
    const missing = isCopy && resultPath !== input.path ? tiersOnlyIn(document, existing, tiers) : [];
    if (!document || missing.length === 0) return result;

    // A TextGrid is nothing but its tiers, so one that has none of its own can be made afresh from the input.
    const isStale = result.changed && format === "textgrid" && tiersOnlyIn(existing, document, tiers).length === 0;
    if (isStale) return { ...result, bytes: await created(saving, tiers, format) };
    // Either file may hold the later work, so neither is overruled.
    const note = `The existing result differs from its input in ${missing.join(", ")}, and keeps its own version. To start afresh, delete it.`;
    return { ...result, notes: [note] };
  } catch (error) {
    if (!(error instanceof InputError) || resultPath === input.path) throw error;
    throw new InputError(`In its result ${resultPath}: ${error.message}`);
  }
}

/** The quoted names of the tiers, ours aside, that the other document lacks or has otherwise. */
function tiersOnlyIn({ tiers }: AnnotationDocument, other: AnnotationDocument, ours: readonly NewTier[]): string[] {
  return namesOfTiersNotIn(
    other,
    tiers.filter((tier) => !ours.some(({ name }) => name === tier.name)),
  );
}

/** As ELAN writes it: with forward slashes, and nothing escaped. */
function linkTo(audioPath: string, eafPath: string, timeOrigin: number): MediaLink {
  const type = extname(audioPath).toLowerCase();
  return {
    url: `file:///${resolve(audioPath).replaceAll(sep, "/").replace(/^\//, "")}`,
    relativeUrl: relativeUrl(eafPath, audioPath),
    mimeType: type === ".wav" ? "audio/x-wav" : isVideoPath(audioPath) ? "video/*" : "audio/*",
    timeOrigin,
  };
}

function relativeUrl(eafPath: string, mediaPath: string): string {
  const way = relative(dirname(eafPath), mediaPath).replaceAll(sep, "/");
  return way.startsWith("../") ? way : `./${way}`;
}
