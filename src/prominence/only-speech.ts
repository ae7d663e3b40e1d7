import { minimum } from "../common/statistics.js";
import { holdsVoice } from "../signal/tracks.js";
import type { Scorer } from "../speech/voice.js";

/** Whatever a method makes of them, units that hold no voiced speech are not prominent, and rank last. */
export function onlySpeech(scorer: Scorer): Scorer {
  return {
    ...scorer,
    score: (voice) =>
      scorer.score(voice).map((units) => {
        const score = Math.min(0, minimum(units.map((unit) => unit.score)));
        return units.map((unit) =>
          holdsVoice(voice.tracks, unit)
            ? unit
            : { ...unit, score, level: 0, doubt: 0, shares: unit.shares.map(() => 0) },
        );
      }),
  };
}
