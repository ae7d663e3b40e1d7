/** The units that are counted, and how a method's own units are laid over them. */
import {
  firstIndexWhere,
  type Interval,
  itemsBetween,
  type Level,
  midpointOf,
  type Span,
  spansWithin,
} from "../common/span.js";
import { findSonorantSyllables } from "../speech/syllables.js";
import { UtteranceFrames } from "../speech/utterance-frames.js";
import type { ScoredUnit, Utterance, Voice } from "../speech/voice.js";

/** What a method says about one unit. */
export interface Mark {
  readonly level: Level;
  readonly score: number;
}

/** An utterance's words or syllables. The syllables are the user's when there is such a tier, else those of 3PRO+. */
export function unitsOf(voice: Voice, utterance: Utterance, kind: "word" | "syllable" = "word"): readonly Interval[] {
  if (kind === "word" && voice.hasWords) return utterance.words;
  if (voice.syllables) return spansWithin(voice.syllables, utterance);
  return new UtteranceFrames(voice.tracks, utterance)
    .syllables(findSonorantSyllables)
    .map(({ start, end }) => ({ start, end, label: "" }));
}

/** Eq. 7: a unit takes the highest level and score among the peaks that it holds. With none, it ranks last. */
export function markByPeaks(unit: Span, byPeak: readonly ScoredUnit[]): Mark {
  const held = itemsBetween(byPeak, ({ peak }) => peak, unit.start, unit.end);
  return {
    level: Math.max(0, ...held.map(({ level }) => level)) as Level,
    score: Math.max(-Infinity, ...held.map(({ score }) => score)),
  };
}

/** The index of the span, in a list in time order, that holds the middle of `inner`; -1 when none does. */
export function indexAround(sorted: readonly Span[], inner: Span): number {
  const middle = midpointOf(inner);
  const index = firstIndexWhere(sorted, ({ start }) => start > middle) - 1;
  return index >= 0 && middle <= sorted[index].end ? index : -1;
}
