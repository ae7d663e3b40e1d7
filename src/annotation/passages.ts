/** The text that an aligner has to find in the audio. */
import { type Interval, spansWithin } from "../common/span.js";
import type { Annotation, Passage, Token } from "./model.js";
import type { TierProfile } from "./tier-profile.js";
import { isSpoken, tokenise } from "./tokens.js";

export function passagesOfSentences({ tier, spoken, conventions }: TierProfile): Passage[] {
  return spoken
    .map((annotation) => ({
      span: tier.untimed ? undefined : { start: annotation.start, end: annotation.end },
      annotation,
      tokens: tokenise(annotation.label, conventions),
    }))
    .filter(({ tokens }) => tokens.length > 0);
}

/** For words whose times say no more than which utterance they are in. Each annotation is one token at most. */
export function passagesOfWords({ tier, conventions }: TierProfile, utterances: readonly Interval[]): Passage[] {
  const tokenOf = (annotation: Annotation): Token[] => {
    const tokens = tokenise(annotation.label, conventions);
    if (tokens.length === 1) return [{ label: tokens[0].label, kind: tokens[0].kind, annotation }];
    return isSpoken(annotation.label, conventions)
      ? [{ label: annotation.label.trim(), kind: "word", annotation }]
      : [];
  };
  return utterances
    .map((utterance) => ({
      span: { start: utterance.start, end: utterance.end },
      annotation: utterance,
      tokens: spansWithin(tier.annotations, utterance).flatMap(tokenOf),
    }))
    .filter(({ tokens }) => tokens.length > 0);
}
