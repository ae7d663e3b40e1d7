import type { Span } from "../common/span.js";
import { argMax, minimum } from "../common/statistics.js";
import { type FrameTracks, holdsVoice, trackDuring } from "../signal/tracks.js";
import type { ScoredUnit, Scorer, Utterance } from "../speech/voice.js";
import type { DecisionOptions } from "./options.js";

/** Whatever a method makes of them, fillers and units without speech are not prominent, rank last, and cannot be the focus. */
export function onlySpeech(scorer: Scorer, { focus }: DecisionOptions): Scorer {
  return {
    ...scorer,
    score: (voice) =>
      scorer.score(voice).map((units, utterance) => {
        const isSpeech = speechAmong(voice.tracks, voice.utterances[utterance], units);
        const spoken = new Set(units.filter((_, i) => isSpeech[i]));
        const top = focus && [...spoken][argMax([...spoken].map(({ score }) => score))];
        const score = Math.min(0, minimum(units.map((unit) => unit.score)));
        return units.map((unit): ScoredUnit => {
          if (!spoken.has(unit)) return { ...unit, score, level: 0, doubt: 0, shares: unit.shares.map(() => 0) };
          return unit === top ? { ...unit, level: 2 } : unit;
        });
      }),
  };
}

/** In noise or echo a word's voicing can be too rough to count by itself, so among clear speech any pitch will do. */
export function speechAmong(tracks: FrameTracks, utterance: Utterance, units: readonly Span[]): boolean[] {
  const isClear = units.map((unit) => holdsVoice(tracks, unit));
  const hasPitch = (unit: Span) => unit.start < tracks.end && trackDuring(tracks, "f0", unit).some((f0) => f0 > 0);
  return units.map(
    (unit, i) => !utterance.words[i]?.isFiller && (isClear[i] || (isClear.includes(true) && hasPitch(unit))),
  );
}
