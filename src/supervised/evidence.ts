/**
 * What a voice's annotation tells about its units. Syllables from a tier and syllables found in the signal measure so
 * differently that a learner fitted on one does badly on the other, so a model holds a fit for each kind of file.
 */
import type { Voice } from "../speech/voice.js";

/** From the richest down. */
export const EVIDENCE = ["phones", "syllables", "words", "audio"] as const;
export type Evidence = (typeof EVIDENCE)[number];

export function evidenceOf({ hasWords, phones, syllables }: Voice): Evidence {
  if (!hasWords) return "audio";
  if (phones?.length) return "phones";
  return syllables?.length ? "syllables" : "words";
}

export function offers(voice: Voice, evidence: Evidence): boolean {
  return EVIDENCE.indexOf(evidenceOf(voice)) <= EVIDENCE.indexOf(evidence);
}

/** The voice without whatever is richer than `evidence`. */
export function limitedTo(voice: Voice, evidence: Evidence): Voice {
  if (evidence === evidenceOf(voice)) return voice;
  const { tracks, utterances, syllables } = voice;
  if (evidence !== "audio")
    return { tracks, utterances, hasWords: true, ...(evidence === "syllables" && { syllables }) };
  return { tracks, utterances: utterances.map((utterance) => ({ ...utterance, words: [] })), hasWords: false };
}
