/** The text that an aligner has to find in the audio. */
import { type Interval, spansWithin } from "../common/span.js";
import type { Annotation, Passage, Tier } from "./model.js";
import { tokenise } from "./tokens.js";

export function passagesOfSentences({ untimed }: Tier, sentences: readonly Annotation[]): Passage[] {
  return sentences.map((annotation) => ({
    span: untimed ? undefined : { start: annotation.start, end: annotation.end },
    annotation,
    tokens: tokenise(annotation.label),
  }));
}

/** For words whose times say no more than which utterance they are in. */
export function passagesOfWords(words: readonly Annotation[], utterances: readonly Interval[]): Passage[] {
  return utterances.map((utterance) => ({
    span: { start: utterance.start, end: utterance.end },
    annotation: utterance,
    tokens: spansWithin(words, utterance).map((word) => ({ label: word.label, kind: "word", annotation: word })),
  }));
}
