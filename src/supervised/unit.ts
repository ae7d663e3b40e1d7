/** What `units/` makes and `features/` measures. */
import type { Interval, Span } from "../common/span.js";

export interface Syllable extends Interval {
  /** The vowel. Its label is empty unless it comes from a phone tier. */
  readonly nucleus: Interval;
}

/** In a voice without words, each syllable stands as a word. */
export interface Word extends Interval {
  /** At least one. */
  readonly syllables: readonly Syllable[];
}

export interface Unit extends Interval {
  readonly word: Word;
  /** The syllable that the unit lies in; for a whole word, the one with the longest vowel. */
  readonly syllable: Syllable;
  /** The word or syllable whose prominence the unit stands for. */
  readonly bearer: Span;
}
