import { durationOf, type Interval, type Span } from "../../src/common/span.js";
import { splitWhere } from "../../src/common/split-where.js";
import { STEP } from "../../src/speech/aligner/acoustic-model.js";
import type { AlignedWord } from "../../src/speech/aligner/index.js";
import { isVowel } from "../../src/speech/aligner/letters.js";

export interface WordWithVowels extends Interval {
  readonly vowels: readonly Span[];
}

/** Each run of vowel letters that is heard counts as one vowel. */
export function withVowels({ start, end, label, placed: { word, edges } }: AlignedWord): WordWithVowels {
  const isVowelAt = (at: number) => isVowel(word.letters[at]);
  const vowels = splitWhere([...word.letters.keys()], (at, next) => isVowelAt(at) !== isVowelAt(next))
    .filter(([first]) => isVowelAt(first))
    .map((run) => ({ start: edges[2 * run[0]], end: edges[2 * (run[0] + run.length)] }));
  return { start, end, label, vowels: vowels.filter((vowel) => durationOf(vowel) >= STEP / 2) };
}
