/** The JSON of Whisper, WhisperX and whisper.cpp. */
import { InputError } from "../../../common/errors.js";
import { firstIndexWhere, type Interval, type Span } from "../../../common/span.js";
import { decode } from "../../edits.js";
import { tokenise, UNSPACED } from "../../tokens.js";
import type { Cue, TranscriptReader } from "./cue.js";

type Fields = Readonly<Record<string, unknown>>;

/** whisper.cpp's control tokens, such as `[_BEG_]`, and its mark of a new turn. */
const CONTROL = /\[_[A-Z]+_\d*\]|<\|[^|]{1,30}\|>|\[SPEAKER_TURN\]/g;

export const read: TranscriptReader = ({ bytes, encoding, text }) => {
  if (!/^\s*(?:\[\s*)?\{/.test(text) || !/"(?:segments|transcription|text)"\s*:/.test(text)) return undefined;
  // whisper.cpp cuts characters in two between its tokens, so its files are not always valid UTF-8.
  const root = parsed(encoding === "windows-1252" ? decode(bytes, "utf-8") : text);
  const { segments, transcription, words, text: whole } = fieldsOf(root);
  const items = listOf(segments ?? transcription ?? root).filter((item) => typeof item.text === "string");
  if (items.length === 0) return typeof whole === "string" ? [cueOf({ text: whole, words })] : undefined;
  const cues = items.map(cueOf);
  return cues.every(({ span }) => span) ? cues : cues.map(({ text, speaker }) => ({ text, speaker }));
};

function parsed(json: string): unknown {
  try {
    // Python writes a score that it could not compute as NaN, which JSON lacks.
    return JSON.parse(json.trim().replace(/": ?(?:NaN|-?Infinity)\b/g, '": null'));
  } catch (error) {
    throw new InputError("The JSON is broken or cut short. Run the speech recogniser again.", { cause: error });
  }
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

function textOf({ word, text }: Fields): string {
  const content = word ?? text;
  return typeof content === "string" ? content.replace(CONTROL, "") : "";
}

function spanOf({ start, end, offsets }: Fields): Span | undefined {
  const { from, to } = fieldsOf(offsets);
  const isTime = (value: unknown): value is number => typeof value === "number" && value >= 0 && value < 1e9;
  if (isTime(start) && isTime(end)) return { start, end };
  return isTime(from) && isTime(to) ? { start: from / 1000, end: to / 1000 } : undefined;
}

function cueOf(segment: Fields): Cue {
  const pieces = listOf(segment.words ?? segment.tokens).filter(textOf);
  const speaker = segment.speaker ?? pieces.find((piece) => piece.speaker)?.speaker;
  const text = textOf(segment).trim();
  // WhisperX trims its words. Whisper begins each with a space, and whisper.cpp each word's first token.
  const isTrimmed = segment.words && !UNSPACED.test(text) && !pieces.some((piece) => textOf(piece).startsWith(" "));
  const words = timedWords(text, pieces, isTrimmed ? " " : "");
  const span = spanOf(segment) ?? (words?.[0] && { start: words[0].start, end: words[words.length - 1].end });
  return { text, span, words, speaker: typeof speaker === "string" && speaker !== "?" ? speaker : undefined };
}

/** Undefined unless the pieces spell the text, which someone may have corrected since, and time each of its words. */
function timedWords(text: string, pieces: readonly Fields[], separator: string): Interval[] | undefined {
  const parts = pieces.map((piece) => textOf(piece) + separator);
  let length = 0;
  const ends = parts.map((part) => {
    length += part.length;
    return length;
  });
  const spanAt = (offset: number) => spanOf(pieces[firstIndexWhere(ends, (end) => end > offset)]);
  const words = tokenise(parts.join("")).map(({ label, offset = 0 }) => ({
    label,
    start: spanAt(offset)?.start ?? Number.NaN,
    end: spanAt(offset + label.length - 1)?.end ?? Number.NaN,
  }));
  const spelling = (tokens: readonly { label: string }[]) =>
    tokens.map(({ label }) => label.replace(/\p{P}/gu, "")).join("");
  const areTimed = words.every(({ start, end }, i) => end > start && (i === 0 || start > words[i - 1].start));
  return areTimed && spelling(words) === spelling(tokenise(text)) ? words : undefined;
}
