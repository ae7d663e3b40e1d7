/** Finds the words of a text in a recording, in any language and with no dictionary. */
import { rounded } from "../../common/rounding.js";
import { durationOf, type Interval, type Span } from "../../common/span.js";
import { splitWhere } from "../../common/split-where.js";
import { clamp, sum } from "../../common/statistics.js";
import { type AcousticModel, acousticModelOf, type Spectrogram, STEP } from "./acoustic-model.js";
import type { PlacedWord } from "./decode.js";
import { mayBeRight } from "./evidence.js";
import { isVowel } from "./letters.js";
import stored from "./model.json";
import { placeWords } from "./place.js";
import { type Token, wordsOf } from "./tokens.js";

/** A sentence or a line of text. Those that share one span, or have none, follow each other in it. */
export interface Passage {
  readonly tokens: readonly Token[];
  readonly span?: Span;
}

export interface AlignedWord extends Interval {
  /** Where its written vowels sound. */
  readonly vowels: readonly Span[];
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
    const isMostlyHeard =
      2 * sum(words.map((word) => (word ? 1 : 0))) >= sum(tokens.map(({ kind }) => Number(kind !== "noise")));
    return { fits: isMostlyHeard && mayBeRight(own.filter((word) => word !== undefined)), words };
  });
}

function alignedWord({ word: { letters }, edges }: PlacedWord, label: string, span: Span): AlignedWord | undefined {
  const timeOf = (letter: number) => clamp(rounded(edges[2 * letter], 3), span.start, span.end);
  const isLasting = (part: Span) => durationOf(part) >= STEP / 2;
  const vowels = splitWhere([...letters.keys()], (a, b) => isVowel(letters[a]) !== isVowel(letters[b]))
    .filter(([first]) => isVowel(letters[first]))
    .map((run) => ({ start: timeOf(run[0]), end: timeOf(run[0] + run.length) }));
  const word = { start: timeOf(0), end: timeOf(letters.length), label, vowels: vowels.filter(isLasting) };
  return isLasting(word) ? word : undefined;
}
