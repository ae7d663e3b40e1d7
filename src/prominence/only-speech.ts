import { argMax, minimum } from "../common/statistics.js";
import { holdsVoice } from "../signal/tracks.js";
import type { ScoredUnit, Scorer } from "../speech/voice.js";
import type { DecisionOptions } from "./options.js";

/** Whatever a method makes of them, fillers and units without speech are not prominent, rank last, and cannot be the focus. */
export function onlySpeech(scorer: Scorer, { focus }: DecisionOptions): Scorer {
  return {
    ...scorer,
    score: (voice) =>
      scorer.score(voice).map((units, utterance) => {
        const { words } = voice.utterances[utterance];
        const spoken = new Set(units.filter((unit, i) => !words[i]?.isFiller && holdsVoice(voice.tracks, unit)));
        const top = focus && [...spoken][argMax([...spoken].map(({ score }) => score))];
        const score = Math.min(0, minimum(units.map((unit) => unit.score)));
        return units.map((unit): ScoredUnit => {
          if (!spoken.has(unit)) return { ...unit, score, level: 0, doubt: 0, shares: unit.shares.map(() => 0) };
          return unit === top ? { ...unit, level: 2 } : unit;
        });
      }),
  };
}
