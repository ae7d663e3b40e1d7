/** What a method's score and cues mean, for the page's key. */

import type { MethodName } from "../detection/options.js";
import { CUE_DESCRIPTIONS } from "../prominence/plus/cues.js";

const MEASUREMENTS = {
  neighbours: "The two units on each side, in the same utterance. Highest pitches and mean intensities are compared",
  expected: "How long this speaker takes for a word with as many letters, or for a syllable",
};

const SCORES: Readonly<Partial<Record<MethodName, Record<string, string>>>> = {
  plus: {
    score: "The probability that it is prominent",
    ...CUE_DESCRIPTIONS,
    baseline: "The rest. All the shares add up to the score's log-odds",
  },
  "3pro": {
    score: "Its surprisal: how unpredictable it is, against the rest of its utterance",
    shares: "The part of the score that is due to each feature",
  },
};

export function glossaryOf(method: MethodName): Record<string, string> {
  return { score: "Higher is more prominent", ...SCORES[method], ...MEASUREMENTS };
}
