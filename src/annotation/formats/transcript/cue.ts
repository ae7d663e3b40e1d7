import type { Interval, Span } from "../../../common/span.js";
import type { TextFile } from "../../edits.js";

/** A line, subtitle or segment of a transcript. Either all of a file's cues have a span, or none has. */
export interface Cue {
  /** It may begin with a speaker's label. */
  readonly text: string;
  readonly span?: Span;
  readonly speaker?: string;
  /** The text's words, where each of them has a time. */
  readonly words?: readonly Interval[];
}

/** Gives undefined for a file in another format. */
export type TranscriptReader = (file: TextFile) => Cue[] | undefined;

/** whisper.cpp can colour the words that it prints. */
const COLOUR_CODE = /\p{Cc}\[[\d;]{1,20}m/gu;

/** The lines without outer white space, which a byte order mark counts as. */
export function linesOf(text: string): string[] {
  return text
    .replace(COLOUR_CODE, "")
    .split(/\r\n?|[\n\u2028\u2029]/)
    .map((line) => line.trim());
}
