/** How far the sound bears out the words that were laid over it. */
import { durationOf } from "../../common/span.js";
import { logistic, sum } from "../../common/statistics.js";
import { STEP } from "./acoustic-model.js";
import type { PlacedWord } from "./decode.js";

/**
 * In nats. Midway between a right word's evidence and what a wrong one gathers by bending to the sound lies this much
 * for each step, and this share of the expected evidence. Each letter of a word that is not heard costs the last.
 */
const EVEN = { perStep: 0.6, share: 0.3, unheard: 3 };
const CLEAN_CLARITY = 2.9;
/** About 1% of right sentences stand lower than this, in clean speech and for each unit of murk. */
const LEAST_STANDING = { clean: -3.4, perMurk: 12 };
/** A word or two may be much reduced, so the fewer its letters, the more a short sentence gets the benefit of the doubt. */
const SHORT = { letters: 15, doubt: 15, silentLetters: 2 };
/** The standing that makes a word e times as likely to be right. */
const STANDING_PER_ODDS = 3;

export function isHeard(word: PlacedWord): boolean {
  return durationOf(word) >= STEP / 2;
}

/** In nats: above 0 for most right words, and below it for most wrong ones. */
export function surplusOf(word: PlacedWord): number {
  const missed = isHeard(word) ? 0 : EVEN.unheard * word.word.letters.length;
  return word.evidence - EVEN.perStep * word.steps - EVEN.share * word.expected - missed;
}

/** The words' surplus, scaled so that chance moves it alike for few words and for many. */
export function standingOf(words: readonly PlacedWord[]): number {
  return sum(words.map(surplusOf)) / Math.sqrt(1 + letterCountOf(words));
}

function letterCountOf(words: readonly PlacedWord[]): number {
  return sum(words.map(({ word }) => word.letters.length));
}

/** How far the words' sound falls short of clean speech in clarity: about 1 in a bad room. */
export function murkOf(words: readonly PlacedWord[]): number {
  const steps = sum(words.map((word) => word.steps));
  return Math.max(0, CLEAN_CLARITY - sum(words.map(({ expected }) => expected)) / Math.max(1, steps));
}

/** Whether a sentence's words are not plainly wrong. Nobody speaks faster than a letter a step. */
export function mayBeRight(words: readonly PlacedWord[]): boolean {
  const letters = letterCountOf(words);
  const isSqueezed = sum(words.map(durationOf)) < STEP * (letters - SHORT.silentLetters);
  const doubt = LEAST_STANDING.perMurk * murkOf(words) + SHORT.doubt * Math.max(0, 1 - letters / SHORT.letters);
  return !isSqueezed && standingOf(words) > LEAST_STANDING.clean - doubt;
}

export function confidenceOf(word: PlacedWord): number {
  return logistic(standingOf([word]) / STANDING_PER_ODDS);
}
