/** What every method is given, and what it gives back. */
import type { Reference } from "../common/reference.js";
import type { Interval, Level, Span } from "../common/span.js";
import type { FrameTracks } from "../signal/tracks.js";

export interface SpokenWord extends Interval {
  /** A hesitation, such as "uh". */
  readonly isFiller?: boolean;
}

/** A stretch of one speaker's speech that is normalised and decided together. */
export interface Utterance extends Span {
  /** The timed words, or the user's other units. Empty when the voice has none. */
  readonly words: readonly SpokenWord[];
  /** Its own speech, when long pauses or other people's turns lie in between. */
  readonly parts?: readonly Span[];
}

/** One speaker in one recording, on the channel that carries them. */
export interface Voice {
  readonly tracks: FrameTracks;
  readonly utterances: readonly Utterance[];
  readonly hasWords: boolean;
  /** From the user's tiers, in time order and without pauses. */
  readonly syllables?: readonly Interval[];
  readonly phones?: readonly Interval[];
}

/** A word or, without words, a detected syllable with an empty label. */
export interface ScoredUnit extends Interval {
  /** The most prominent instant. */
  readonly peak: number;
  /** Higher is always more prominent. */
  readonly score: number;
  readonly level: Level;
  /** How near the decision was: 1 on the threshold, towards 0 far from it. */
  readonly doubt: number;
  /** Each cue's share of the score, in the order of the scorer's `cues`. */
  readonly shares: readonly number[];
}

/** A method, ready to use with its model and settings. */
export interface Scorer {
  cues(voice: Voice): readonly string[];
  /** The units of each utterance of the voice: its words when the voice has words. */
  score(voice: Voice): ScoredUnit[][];
}

/** A voice to learn from or to measure against. */
export interface Example {
  readonly voice: Voice;
  readonly reference: Reference;
  /** For folds. */
  readonly speaker: string;
  readonly recording: string;
}

/** Reports the share of a long job that is done, from 0 to 1. */
export type Progress = (share: number) => void;

/** Scoring given intervals, or finding prominences without them. */
export type Decoding = "word" | "window";

export function decodingOf(voice: Voice, options: { readonly decoding?: Decoding }): Decoding {
  return voice.hasWords ? (options.decoding ?? "word") : "window";
}
