/** How far the sound bears out the words that were laid over it. */
import { durationOf } from "../../common/span.js";
import { logistic } from "../../common/statistics.js";
import type { PlacedWord } from "./decode.js";

/** In nats a second: what a wrong text gathers by bending to the sound. */
const BY_CHANCE = 30;

export function surplusOf(word: PlacedWord): number {
  return word.evidence - BY_CHANCE * durationOf(word) - 0.5 * word.word.letters.length;
}

export function confidenceOf(word: PlacedWord): number {
  return logistic(surplusOf(word) / 5);
}
