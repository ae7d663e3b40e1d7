/** Finds the words of a text in a recording, in any language and with no dictionary. */
import { durationOf, type Interval, type Span } from "../../common/span.js";
import { splitWhere } from "../../common/split-where.js";
import { sum } from "../../common/statistics.js";
import { type AcousticModel, acousticModelOf, listen, type Spectrogram, STEP } from "./acoustic-model.js";
import { placeWords } from "./anchors.js";
import type { Word } from "./chain.js";
import type { PlacedWord } from "./decode.js";
import { confidenceOf, surplusOf } from "./evidence.js";
import { isVowel, lettersOf, UNREADABLE } from "./letters.js";
import stored from "./model.json";

export interface Token {
  readonly label: string;
  readonly kind: "word" | "filler" | "unintelligible" | "noise";
}

/** A sentence or a line of text. Those that share one span object follow each other in it, or without one in the whole recording. */
export interface Passage {
  readonly tokens: readonly Token[];
  readonly span?: Span;
}

export interface AlignedWord extends Interval {
  /** From 0 to 1. */
  readonly confidence: number;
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

/** Whether the letters say enough about the sound. Japanese kanji do not. */
export function canAlign(labels: readonly string[]): boolean {
  return !/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(labels.join(""));
}

function alignRun(audio: Spectrogram, passages: readonly Passage[], model: AcousticModel): AlignedPassage[] {
  const span = passages[0].span ?? audio;
  const spoken = passages.flatMap(({ tokens }) => tokens.filter(({ kind }) => kind !== "noise"));
  const placed = placeWords(model, listen(model, audio, span), spoken.map(wordOf)).values();
  return passages.map(({ tokens }) => {
    const own = tokens.map(({ kind }) => (kind === "noise" ? undefined : placed.next().value));
    const fits = sum(own.map((word) => (word ? surplusOf(word) : 0))) > 0;
    return { fits, words: own.map((word, i) => word && alignedWord(word, tokens[i].label, span)) };
  });
}

function wordOf({ label, kind }: Token): Word {
  return {
    letters: kind === "unintelligible" ? [UNREADABLE, UNREADABLE] : lettersOf(label),
    isDrawnOut: kind !== "word",
  };
}

function alignedWord(placed: PlacedWord, label: string, span: Span): AlignedWord | undefined {
  const inside = (time: number) => Math.min(span.end, Math.max(span.start, Math.round(1000 * time) / 1000));
  const { word, edges } = placed;
  const vowels = splitWhere([...word.letters.keys()], (a, b) => isVowel(word.letters[a]) !== isVowel(word.letters[b]))
    .filter(([first]) => isVowel(word.letters[first]))
    .map((run) => ({ start: inside(edges[2 * run[0]]), end: inside(edges[2 * (run[0] + run.length)]) }))
    .filter((vowel) => durationOf(vowel) >= STEP / 2);
  const aligned = {
    start: inside(placed.start),
    end: inside(placed.end),
    label,
    confidence: confidenceOf(placed),
    vowels,
  };
  return durationOf(aligned) >= STEP / 2 ? aligned : undefined;
}
