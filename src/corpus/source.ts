import { annotationFormatOf, readAnnotation } from "../annotation/document.js";
import type { AnnotationDocument } from "../annotation/model.js";
import { openAudio } from "../audio/open.js";
import { InputError } from "../common/errors.js";
import type { PitchContour, Source } from "../detection/types.js";
import type { Input } from "./inputs.js";
import { readUserFile } from "./read.js";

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
  let document = annotation?.document;
  if (document && originalPath) document = withNewTiers(document, (await readAnnotationFile(originalPath)).document);
  const pitch = pitchPath ? await readPitchFile(pitchPath, audioStart) : undefined;
  const annotationBytes = annotation?.bytes;
  return { openAudio: () => openAudio(audioPath), audioPath, audioStart, document, annotationBytes, pitch };
}

export async function readAnnotationFile(path: string): Promise<{ bytes: Buffer; document: AnnotationDocument }> {
  const bytes = readUserFile(path);
  return { bytes, document: await readAnnotation(bytes, annotationFormatOf(path) ?? "textgrid") };
}

/** People go on labelling the original after a result was made from it. */
function withNewTiers(result: AnnotationDocument, original: AnnotationDocument): AnnotationDocument {
  const names = new Set(result.tiers.map(({ name }) => name));
  return { ...result, tiers: [...result.tiers, ...original.tiers.filter(({ name }) => !names.has(name))] };
}

/** Praat measured the pitch on the media file, whose clock an EAF's TIME_ORIGIN shifts. */
async function readPitchFile(path: string, audioStart = 0): Promise<PitchContour> {
  const { readPitch } = await import("../annotation/praat-pitch.js");
  try {
    const pitch = readPitch(readUserFile(path));
    return { ...pitch, times: Float64Array.from(pitch.times, (time) => time + audioStart) };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`--pitch ${path}: ${error.message}`) : error;
  }
}
