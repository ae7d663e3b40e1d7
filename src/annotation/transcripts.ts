/** Transcript files, which 3PRO reads into the tier model and never writes. */
import { InputError } from "../common/errors.js";
import { readAnnotation } from "./document.js";
import type { TextFile } from "./edits.js";
import { garbledWordIn, requireReadableText, textFileOf } from "./encoding.js";
import type { Cue, TranscriptReader } from "./formats/transcript/cue.js";
import { checkAnnotationCount, checkTierCount, fileTooLarge, MAX_ANNOTATION_BYTES } from "./limits.js";
import type { AnnotationDocument, AnnotationFormat } from "./model.js";

/** Those with the most exact times come first. A file's content, not its name, decides which of them reads it. */
const FORMATS: readonly { extensions: string[]; reader(): Promise<{ read: TranscriptReader }> }[] = [
  { extensions: [".json"], reader: () => import("./formats/transcript/whisper.js") },
  { extensions: [".vtt", ".srt"], reader: () => import("./formats/transcript/subtitles.js") },
  { extensions: [".lab"], reader: () => import("./formats/transcript/labels.js") },
  { extensions: [".txt"], reader: () => import("./formats/transcript/plain.js") },
];

export const TRANSCRIPT_EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);

/** The file holds something else, such as a recorder's metadata. Beside a recording, that is no failure. */
export class NotATranscriptError extends InputError {}

/** The format of a TextGrid or EAF under any name, such as `talk.TextGrid.txt`. The first kilobyte is enough. */
export function annotationFormatIn(bytes: Uint8Array): AnnotationFormat | undefined {
  // Without its zero bytes, ASCII reads the same in any encoding.
  const head = String.fromCharCode(...bytes.subarray(0, 1024).filter((byte) => byte > 0));
  if (/oo(?:Text|Binary)File[\s\S]{0,80}TextGrid|"Praat chronological TextGrid/.test(head)) return "textgrid";
  return head.includes("<ANNOTATION_DOCUMENT") ? "eaf" : undefined;
}

/** A file that holds a TextGrid or EAF is read as that. */
export async function readTranscript(bytes: Uint8Array): Promise<AnnotationDocument> {
  const format = annotationFormatIn(bytes);
  if (format) return readAnnotation(bytes, format);
  if (bytes.length > MAX_ANNOTATION_BYTES) throw fileTooLarge();
  const file = textFileOf(bytes);
  const cues = await cuesIn(file);
  checkAnnotationCount(cues.length);
  requireReadableText({ garbledWord: garbledWordIn({ ...file, text: cues.map(({ text }) => text).join(" ") }) });
  const tiers = (await import("./formats/transcript/tiers.js")).tiersOf(cues);
  checkTierCount(tiers.length);
  if (tiers.length === 0) throw new NotATranscriptError("The file holds no text. Type or export the transcript again.");
  const end = tiers.reduce(
    (last, { untimed, annotations }) => (untimed ? 0 : Math.max(last, annotations.at(-1)?.end ?? 0)),
    0,
  );
  return { format: "transcript", start: 0, end, tiers, media: [] };
}

async function cuesIn(file: TextFile): Promise<Cue[]> {
  for (const { reader } of FORMATS) {
    const cues = (await reader()).read(file);
    if (cues) return cues;
  }
  throw new NotATranscriptError("This is no transcript. Save it as plain text, subtitles or Whisper's JSON.");
}
