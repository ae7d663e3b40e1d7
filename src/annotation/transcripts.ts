/** Transcript files, which 3PRO reads into the tier model and never writes. */
import { InputError } from "../common/errors.js";
import { readAnnotation } from "./document.js";
import { decode, utf16EncodingOf } from "./edits.js";
import type { AnnotationDocument, AnnotationFormat } from "./model.js";

/** Each format by its file extension, those with the most exact times first. Its code loads when a file needs it. */
const READERS: Record<string, () => Promise<{ read(bytes: Uint8Array): AnnotationDocument }>> = {
  ".lab": () => import("./formats/transcript/plain.js"),
  ".txt": () => import("./formats/transcript/plain.js"),
};

export const TRANSCRIPT_EXTENSIONS = Object.keys(READERS);

/** The file holds something else, such as a recorder's metadata. Beside a recording, that is no failure. */
export class NotATranscriptError extends InputError {}

/** The format of a TextGrid or EAF under any name, such as `talk.TextGrid.txt`. The first kilobyte is enough. */
export function annotationFormatIn(bytes: Uint8Array): AnnotationFormat | undefined {
  const head = bytes.subarray(0, 1024);
  const text = decode(head, utf16EncodingOf(head) ?? "windows-1252");
  if (/oo(?:Text|Binary)File[\s\S]{0,80}TextGrid|"Praat chronological TextGrid/.test(text)) return "textgrid";
  return text.includes("<ANNOTATION_DOCUMENT") ? "eaf" : undefined;
}

/** A file with an unknown extension is plain text. One that holds a TextGrid or EAF is read as that. */
export async function readTranscript(bytes: Uint8Array, path: string): Promise<AnnotationDocument> {
  const format = annotationFormatIn(bytes);
  if (format) return readAnnotation(bytes, format);
  const extension = TRANSCRIPT_EXTENSIONS.find((known) => path.toLowerCase().endsWith(known)) ?? ".txt";
  return (await READERS[extension]()).read(bytes);
}
