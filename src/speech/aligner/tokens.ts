/** Text as the aligner takes it. */
import type { Span } from "../../common/span.js";
import type { SpokenWord } from "../voice.js";
import type { Word } from "./chain.js";
import { lettersOf, UNREADABLE } from "./letters.js";

export interface Token {
  readonly label: string;
  readonly kind: "word" | "filler" | "unintelligible" | "noise";
}

/** A word or a sentence at the times that an annotation gives it. */
export interface TimedText extends Span {
  readonly tokens: readonly Token[];
}

export function timedWord({ start, end, label, isFiller }: SpokenWord): TimedText {
  return { start, end, tokens: [{ label, kind: isFiller ? "filler" : "word" }] };
}

/** One for each token but the noises, which the gaps between words take up. */
export function wordsOf(tokens: readonly Token[], within?: Span): Word[] {
  return tokens
    .filter(({ kind }) => kind !== "noise")
    .map(({ label, kind }, i, { length }) => ({
      letters: kind === "unintelligible" ? [UNREADABLE, UNREADABLE] : lettersOf(label),
      isDrawnOut: kind !== "word",
      // A text of one word is most often a timed word, which says nothing of its sentence.
      isFirst: length > 1 && i === 0,
      isLast: length > 1 && i === length - 1,
      within,
    }));
}
