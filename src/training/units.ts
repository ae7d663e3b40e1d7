/** The units that are counted. */
import { firstIndexWhere, type Interval, midpointOf, type Span, spansWithin } from "../common/span.js";
import { findSonorantSyllables } from "../speech/syllables.js";
import { UtteranceFrames } from "../speech/utterance-frames.js";
import type { Utterance, Voice } from "../speech/voice.js";

/** What is known of a voice whose recording is not at hand. */
export interface TimedWords extends Pick<Voice, "utterances"> {
  readonly hasWords: true;
}

/** An utterance's words or syllables. The syllables are the user's when there is such a tier, else those of 3PRO+. */
export function countedUnits(
  voice: Voice | TimedWords,
  utterance: Utterance,
  kind: "word" | "syllable" = "word",
): readonly Interval[] {
  if (!("tracks" in voice) || (kind === "word" && voice.hasWords)) return utterance.words;
  if (voice.syllables) return spansWithin(voice.syllables, utterance);
  return new UtteranceFrames(voice.tracks, utterance)
    .syllables(findSonorantSyllables)
    .map(({ start, end }) => ({ start, end, label: "" }));
}

/** The index of the span, in a list in time order, that holds the middle of `inner`; -1 when none does. */
export function indexAround(sorted: readonly Span[], inner: Span): number {
  const middle = midpointOf(inner);
  const index = firstIndexWhere(sorted, ({ start }) => start > middle) - 1;
  return index >= 0 && middle <= sorted[index].end ? index : -1;
}
