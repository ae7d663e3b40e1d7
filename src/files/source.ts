import { statSync } from "node:fs";
import { basename } from "node:path";
import { annotationFormatOf, readAnnotation } from "../annotation/document.js";
import type { AnnotationDocument, Tier } from "../annotation/model.js";
import { openAudio } from "../audio/open.js";
import { InputError } from "../common/errors.js";
import type { PitchContour, Source } from "../detection/types.js";
import type { Input } from "./inputs.js";
import { readUserFile } from "./read.js";
import { namesOfTiersNotIn } from "./tier-differences.js";

/** In milliseconds. Files that were copied or unpacked together get their times in no particular order. */
const SAVED_TOGETHER = 2000;

export interface FileSource extends Source {
  readonly audioPath: string;
  /** The bytes that `document` was read from. */
  readonly annotationBytes?: Buffer;
}

/** Reads an input's annotation and pitch. The audio is opened when it is needed. */
export async function openSource(input: Input): Promise<FileSource> {
  const { annotationPath, originalPath, pitchPath, audioPath, audioStart } = input;
  if (input.problem || !audioPath) throw new InputError(input.problem);
  const annotation = annotationPath ? await readAnnotationFile(annotationPath) : undefined;
  const { document, notes } =
    annotation && originalPath
      ? await withOriginal(annotation.document, input.path, originalPath)
      : { document: annotation?.document, notes: [] };
  const pitch = pitchPath ? await readPitchFile(pitchPath, audioStart) : undefined;
  return {
    openAudio: () => openAudio(audioPath),
    audioPath,
    audioStart,
    otherAudio: input.otherAudio?.map(({ path, audioStart }) => ({
      name: basename(path),
      openAudio: () => openAudio(path),
      audioStart,
    })),
    document,
    annotationBytes: annotation?.bytes,
    pitch,
    notes: [...(input.notes ?? []), ...notes],
  };
}

export async function readAnnotationFile(path: string): Promise<{ bytes: Buffer; document: AnnotationDocument }> {
  const bytes = readUserFile(path);
  return { bytes, document: await readAnnotation(bytes, annotationFormatOf(path) ?? "textgrid") };
}

/** People go on labelling the original after a result was made from it, so the file saved last has the last word. */
async function withOriginal(result: AnnotationDocument, resultPath: string, originalPath: string) {
  const original = (await readAnnotationFile(originalPath)).document;
  // A conversion changes the tiers and may change the clock, so only a true copy can be compared and overruled.
  const isCopy = original.format === result.format;
  const isOriginalLater = isCopy && statSync(originalPath).mtimeMs > statSync(resultPath).mtimeMs + SAVED_TOGETHER;
  const [later, earlier] = isOriginalLater ? [original, result] : [result, original];
  const isInLater = ({ name }: Tier) => later.tiers.some((tier) => tier.name === name);
  const document = { ...later, tiers: [...later.tiers, ...earlier.tiers.filter((tier) => !isInLater(tier))] };
  const overruled = namesOfTiersNotIn(later, earlier.tiers.filter(isInLater));
  const note = `It differs from ${basename(originalPath)} in ${overruled.join(", ")}, so the version in ${basename(isOriginalLater ? originalPath : resultPath)} is used.`;
  return { document, notes: isCopy && overruled.length > 0 ? [note] : [] };
}

/** Praat measured the pitch on the media file, whose clock an EAF's TIME_ORIGIN shifts. */
async function readPitchFile(path: string, audioStart = 0): Promise<PitchContour> {
  const { readPitch } = await import("../annotation/formats/praat/pitch.js");
  try {
    const pitch = readPitch(readUserFile(path));
    return { ...pitch, times: Float64Array.from(pitch.times, (time) => time + audioStart) };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`--pitch ${path}: ${error.message}`) : error;
  }
}
