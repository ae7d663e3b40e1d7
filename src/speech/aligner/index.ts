/** Finds the words of a text in a recording, in any language and with no dictionary. */
import { rounded } from "../../common/rounding.js";
import type { Interval, Span } from "../../common/span.js";
import { splitWhere } from "../../common/split-where.js";
import { clamp } from "../../common/statistics.js";
import { type AcousticModel, acousticModelOf, type Spectrogram, STEP } from "./acoustic-model.js";
import type { PlacedWord } from "./decode.js";
import { mayBeRight } from "./evidence.js";
import stored from "./model.json";
import { placeWords } from "./place.js";
import { type Token, wordsOf } from "./tokens.js";

/** A sentence or a line of text. Those that share one span, or have none, follow each other in it. */
export interface Passage {
  readonly tokens: readonly Token[];
  readonly span?: Span;
}

export interface AlignedWord extends Interval {
  /** Its letters, with their times. */
  readonly placed: PlacedWord;
}

export interface AlignedPassage {
  readonly fits: boolean;
  /** One for each token: undefined for a noise, and for a word that was not heard. */
  readonly words: readonly (AlignedWord | undefined)[];
}

export const BUILT_IN_MODEL = acousticModelOf(stored);

export function alignPassages(
  audio: Spectrogram,
  passages: readonly Passage[],
  model = BUILT_IN_MODEL,
): AlignedPassage[] {
  return splitWhere(passages, (passage, next) => passage.span !== next.span).flatMap((run) =>
    alignRun(audio, run, model),
  );
}

function alignRun(audio: Spectrogram, passages: readonly Passage[], model: AcousticModel): AlignedPassage[] {
  const { span = audio } = passages[0];
  const heard = { start: Math.max(span.start, audio.start), end: Math.min(span.end, audio.end) };
  const placed = placeWords(
    model,
    audio,
    heard,
    passages.flatMap(({ tokens }) => wordsOf(tokens)),
  ).values();
  return passages.map(({ tokens }) => {
    const own = tokens.map(({ kind }) => (kind === "noise" ? undefined : placed.next().value));
    const words = own.map((word, i) => word && alignedWord(word, tokens[i].label, heard));
    const isMostlyHeard = 2 * words.filter(Boolean).length >= tokens.filter(({ kind }) => kind !== "noise").length;
    return { fits: isMostlyHeard && mayBeRight(own.filter((word) => word !== undefined)), words };
  });
}

function alignedWord(placed: PlacedWord, label: string, span: Span): AlignedWord | undefined {
  const start = clamp(rounded(placed.start, 3), span.start, span.end);
  const end = clamp(rounded(placed.end, 3), span.start, span.end);
  return end - start >= STEP / 2 ? { start, end, label, placed } : undefined;
}
