/** From an input's files to what detection takes. */
import { basename } from "node:path";
import { readAnnotation } from "../annotation/document.js";
import type { AnnotationDocument } from "../annotation/model.js";
import type { SpeakerOptions } from "../annotation/speakers.js";
import { annotationFormatIn } from "../annotation/transcripts.js";
import { openAudio } from "../audio/open.js";
import { InputError } from "../common/errors.js";
import { DEFAULT_TIER_NAME } from "../detection/outputs.js";
import type { PitchContour, Source } from "../detection/types.js";
import { formatInName, STAGE, stageOf } from "./names.js";
import { readUserFile } from "./read.js";
import type { Input } from "./types.js";
import { withOriginal } from "./versions.js";

export interface AnnotationFile {
  readonly bytes: Buffer;
  readonly document: AnnotationDocument;
}

export interface FileSource extends Source {
  readonly audioPath: string;
  /** The input's own file. `document` may have more tiers: a transcript's, or those of a result's original. */
  readonly annotation?: AnnotationFile;
  /** The transcript in `document`. */
  readonly transcriptPath?: string;
}

/** The options that name tiers. */
export interface SourceOptions extends SpeakerOptions {
  readonly reference?: string | readonly string[];
  readonly column?: readonly string[];
}

/** Reads an input's text and pitch. The audio is opened when it is needed. */
export async function openSource(input: Input, options: SourceOptions = {}): Promise<FileSource> {
  const { pitchPath, audioPath, audioStart } = input;
  if (input.problem || !audioPath) throw new InputError(input.problem);
  const { annotation, document, notes } = await readVersions(input, options);
  // A result holds the words that it was made from.
  const isResult = stageOf(input.path) !== STAGE.original || input.outDir !== undefined;
  const hasTranscript = input.transcriptPath || (input.foundTranscripts?.length && !isResult);
  const text = hasTranscript
    ? await (await import("./transcript.js")).withTranscript(input, document, options)
    : undefined;
  return {
    openAudio: () => openAudio(audioPath),
    audioPath,
    audioStart,
    otherAudio: input.otherAudio?.map(({ path, audioStart }) => ({
      name: basename(path),
      openAudio: () => openAudio(path),
      audioStart,
    })),
    annotation,
    document,
    ...text,
    pitch: pitchPath ? await readPitchFile(pitchPath, audioStart) : undefined,
    notes: [...(input.notes ?? []), ...notes, ...(text?.notes ?? [])],
  };
}

/** An input's annotation as it stands, with what the versions that it stands in for add to it. Needs no recording. */
export async function readVersions(
  { path, format, originalPaths = [] }: Input,
  { reference = [], column = [], outputTier = DEFAULT_TIER_NAME }: SourceOptions,
): Promise<{ annotation?: AnnotationFile; document?: AnnotationDocument; notes: string[] }> {
  if (!format) return { notes: [] };
  const annotation = await readAnnotationFile(path, format);
  // What is yet to be marked must not be marked in an outdated version.
  const needed = stageOf(path) === STAGE.marked ? [reference, column, outputTier].flat() : "all";
  let { document } = annotation;
  const notes: string[] = [];
  for (const originalPath of originalPaths) {
    const original = await readAnnotationFile(originalPath);
    const merged = withOriginal({ path, document }, { path: originalPath, document: original.document }, needed);
    document = merged.document;
    notes.push(...merged.notes);
  }
  return { annotation, document, notes };
}

export async function readAnnotationFile(path: string, format = formatInName(path)): Promise<AnnotationFile> {
  const bytes = readUserFile(path);
  return { bytes, document: await readAnnotation(bytes, format ?? annotationFormatIn(bytes) ?? "textgrid") };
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
