/** What the report's writer hands to its page. Times are seconds on the annotation's clock. */
import type { Interval, Level, Span } from "../common/span.js";
import type { Decoding } from "../speech/voice.js";
import type { CorrectionsFile } from "./corrections/file.js";
import type { Tally } from "./tally.js";

/** Each kind of JSON block, named by its script element's class. */
export interface Blocks {
  recording: RecordingData;
  /** Follows its recording. */
  utterance: UtteranceData;
  closing: ClosingData;
}

export interface RecordingData {
  /** From the folder that all the inputs share. */
  readonly file: string;
  readonly tiers: readonly TierData[];
  readonly notes: readonly string[];
  /** The result file, when the page shows all that is in it. */
  readonly result?: { readonly name: string; readonly base64: string };
}

export type UnitKind = "word" | "syllable";

export interface TierData {
  /** The tier that holds the labels. */
  readonly name: string;
  /** Empty when the file names none. */
  readonly speaker: string;
  readonly unit: UnitKind;
  readonly cues: readonly string[];
  /** Present for the published method, whose scores are measurements of surprisal. */
  readonly surprisalDecoding?: Decoding;
  /** The utterances that the page had no room for. */
  readonly unshown: Tally;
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
  /** Where its label lies in the file, when that is not where it was measured. */
  readonly annotated?: Span;
  readonly score: number;
  /** The score on a scale from 0 to 1. */
  readonly shade: number;
  /** The tier's label, which may be a correction. */
  readonly level: Level;
  /** 3PRO's own decision. */
  readonly detected: Level;
  readonly doubt: number;
  readonly shares: readonly number[];
  /** One for each reference: null where it does not judge the unit. */
  readonly references: readonly (Level | null)[];
  readonly contrasts: Contrasts;
  /** The time of the accent, should the unit be prominent. */
  readonly accent?: number;
  /** The probability that a phrase ends after it. */
  readonly boundary?: number;
  readonly endsPhrase?: boolean;
}

/** How a unit stands out. What cannot be measured is absent. */
export interface Contrasts {
  /** Its highest F0 over its neighbours', in semitones. */
  readonly pitch?: number;
  /** The range of its F0, in semitones. */
  readonly range?: number;
  /** Its intensity over its neighbours', in dB. */
  readonly intensity?: number;
  /** Its duration as a multiple of the expected one. */
  readonly length?: number;
  /** In seconds, inside the utterance. */
  readonly pauseBefore?: number;
  readonly pauseAfter?: number;
}

/**
 * Follows its utterance, and is decoded only when that is drawn or played. It is most of the page, and JSON would be
 * slow to write, so spaces divide its fields: the time of the curves' first frame; the seconds between frames; the
 * clip's lead; and, in base64, the pitch and the surprisal as 32-bit floats, and the clip's bytes.
 */
export type SignalText = string;

export interface ClosingData {
  /** The same for pages that show the same labels. The browser keeps corrections under it. */
  readonly id: string;
  readonly citation: string;
  /** For a paper's methods section. */
  readonly methods?: string;
  readonly settings: CorrectionsFile["settings"];
  readonly levels: 2 | 3;
  /** The names of the references. */
  readonly references: readonly string[];
  /** What a score is, and what each cue means. */
  readonly glossary: Readonly<Record<string, string>>;
  readonly failures: readonly { readonly file: string; readonly message: string }[];
}
