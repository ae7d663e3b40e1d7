/**
 * What a voice's annotation tells about its units. Syllables from a tier and syllables found in the signal measure so
 * differently that a learner fitted on one does badly on the other, so a model holds a fit for each kind of file.
 */
import type { Voice } from "../speech/voice.js";

/** From the richest down. */
export const AVAILABLE_TIERS = ["phones", "syllables", "words", "audio"] as const;
export type AvailableTiers = (typeof AVAILABLE_TIERS)[number];

export function availableTiersOf({ hasWords, phones, syllables }: Voice): AvailableTiers {
  if (!hasWords) return "audio";
  if (phones?.length) return "phones";
  return syllables?.length ? "syllables" : "words";
}

export function offers(voice: Voice, tiers: AvailableTiers): boolean {
  return AVAILABLE_TIERS.indexOf(availableTiersOf(voice)) <= AVAILABLE_TIERS.indexOf(tiers);
}

/** The voice without whatever is richer than `tiers`. */
export function limitedTo(voice: Voice, tiers: AvailableTiers): Voice {
  if (tiers === availableTiersOf(voice)) return voice;
  const { tracks, utterances, syllables } = voice;
  if (tiers !== "audio") return { tracks, utterances, hasWords: true, ...(tiers === "syllables" && { syllables }) };
  return { tracks, utterances: utterances.map((utterance) => ({ ...utterance, words: [] })), hasWords: false };
}
