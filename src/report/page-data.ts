/** What the report's writer hands to its page. Times are seconds on the annotation's clock. */
import type { Interval, Level, Span } from "../common/span.js";

/** Samples a second in the embedded audio. */
export const CLIP_RATE = 16_000;

/** Each kind of JSON block, named by its script element's class. */
export interface Blocks {
  recording: RecordingData;
  /** Follows its recording. */
  utterance: UtteranceData;
  /** Follows its utterance, and is parsed only when that is drawn or played. */
  signals: SignalData;
  closing: ClosingData;
}

export interface RecordingData {
  readonly file: string;
  readonly tiers: readonly TierData[];
  readonly notes: readonly string[];
}

export interface TierData {
  /** Empty when the file names none. */
  readonly speaker: string;
  readonly unit: "word" | "syllable";
  readonly cues: readonly string[];
  /** `labelled` units are those that a reference covers. */
  readonly counts: Readonly<Record<"units" | "prominent" | "labelled" | "differing", number>>;
}

export interface UtteranceData extends Span {
  /** An index into its recording's tiers. */
  readonly tier: number;
  /** Counted from 1 within its tier, as in `detect --table`. */
  readonly number: number;
  /** The sentence, when there are no timed words. */
  readonly text: string;
  readonly units: readonly UnitData[];
}

export interface UnitData extends Interval {
  readonly score: number;
  /** The score on a scale from 0 to 1. */
  readonly shade: number;
  readonly level: Level;
  readonly doubt: number;
  readonly shares: readonly number[];
  /** Absent where the reference does not cover the utterance. */
  readonly reference?: Level;
  readonly differs?: boolean;
}

export interface SignalData {
  /** The time of the curves' first frame, and the seconds between frames. */
  readonly start: number;
  readonly step: number;
  /** In Hz, 0 when unvoiced. */
  readonly pitch: readonly number[];
  readonly surprisal: readonly number[];
  /** The whole utterance as base64 of `encodeAdpcm`. */
  readonly audio: string;
}

export interface ClosingData {
  readonly citation: string;
  readonly reference?: string;
  /** What each cue means, where the method says. */
  readonly cueDescriptions?: Readonly<Record<string, string>>;
  readonly failures: readonly { readonly file: string; readonly message: string }[];
}
