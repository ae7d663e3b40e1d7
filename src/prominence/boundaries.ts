/** Phrase boundaries, from pauses and lengthening. */
import { durationOf, type Span } from "../common/span.js";
import { logistic, zScores } from "../common/statistics.js";
import type { Voice } from "../speech/voice.js";

/** The probability that a phrase ends after each unit, given the words or syllables of each of the voice's utterances. */
export function boundaryProbabilities(_voice: Voice, units: readonly (readonly Span[])[]): number[][] {
  return units.map((own, utterance) => {
    const lengthening = zScores(own.map(durationOf));
    return own.map(({ end }, i) => {
      const pause = ((own[i + 1] ?? units[utterance + 1]?.[0])?.start ?? Infinity) - end;
      return logistic(-3 + 15 * pause + lengthening[i]);
    });
  });
}
