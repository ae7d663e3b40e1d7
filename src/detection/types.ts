/** What goes into detection, and what comes out. */
import type { Annotation, AnnotationDocument, Speaker, Tier } from "../annotation/model.js";
import type { AudioStream } from "../audio/stream.js";
import type { Level, Span } from "../common/span.js";
import type { FrameTracks } from "../signal/tracks.js";
import type { ScoredUnit, SpokenWord, Voice } from "../speech/voice.js";

/** A pitch contour of the user's own, on the annotation's clock. */
export interface PitchContour {
  readonly times: ArrayLike<number>;
  /** In Hz; 0 marks an unvoiced frame of a Pitch. */
  readonly frequencies: ArrayLike<number>;
  /** A Pitch says where the speech is voiced. A PitchTier does not, so our own voicing is kept. */
  readonly hasVoicing: boolean;
}

export interface Audio {
  openAudio(): Promise<AudioStream>;
  /**
   * Where the audio begins on the annotation's clock: minus an EAF's TIME_ORIGIN, or a Praat Sound's start time. When
   * absent it is 0, or the start of a TextGrid that begins elsewhere and is exactly as long as the audio.
   */
  readonly audioStart?: number;
  /** Its one channel is the mix of a recording's. */
  readonly isMix?: boolean;
}

/** A recording with whatever is known about it. */
export interface Source extends Audio {
  /** Further recordings of the same event, such as each speaker's own microphone. */
  readonly otherAudio?: readonly (Audio & { readonly name: string })[];
  readonly document?: AnnotationDocument;
  readonly pitch?: PitchContour;
  /** What the user should be told about how its files were read. */
  readonly notes?: readonly string[];
}

/** A word at the times where it is measured, which may be better ones than its annotation's. */
export interface Word extends SpokenWord {
  /** The user's own annotation of it, on which labels hang. Absent for a word of a sentence or transcript. */
  readonly annotation?: Annotation;
  /** How surely it is heard there, from 0 to 1. Present when the aligner found its times, and worked out on demand. */
  readonly alignment?: () => number;
}

/** Where a voice is heard. */
interface Placement {
  readonly tracks: FrameTracks;
  /** Counted from 1. */
  readonly channel: number;
  /** What that channel belongs to: the source, or one of its other recordings. */
  readonly audio: Audio;
  /** The words that the aligner found, when the user has no tier of them. */
  readonly wordTier?: Tier;
}

export interface HeardSpeaker extends Placement {
  readonly speaker: Speaker;
  /** In time order. Absent when the speech is to be decoded without words. */
  readonly words?: readonly Word[];
}

/** A voice with its place in the files. The words of its utterances are `Word`s. */
export interface RecordedVoice extends Voice, Placement {
  /** Absent for audio alone. */
  readonly speaker?: Speaker;
}

/** A source, measured and divided into voices. Any number of methods can score it. */
export interface Recording {
  readonly source: Source;
  /** Where the source's own audio lies on the annotation's clock. */
  readonly span: Span;
  readonly voices: readonly RecordedVoice[];
  /** What the user should be told. */
  readonly notes: readonly string[];
}

export interface DetectedUnit extends ScoredUnit, Word {
  /** 3PRO's own decision, which `level` is too until it is corrected. */
  readonly detected: Level;
  /** Counted from 1 within its voice. */
  readonly utterance: number;
  /** With `boundaries`: the probability that a phrase ends after the unit, and its phrase's number within its voice. */
  readonly boundary?: number;
  readonly phrase?: number;
}

/** The result for one voice. */
export interface DetectedTier {
  /** The name of its prominence tier. */
  readonly name: string;
  /** The name for a further tier of this voice. One that holds other labels than ours is left alone. */
  readonly nameFor: (base: string, ourLabels: RegExp) => string;
  readonly voice: RecordedVoice;
  readonly decoding: "word" | "window";
  /** The names of each unit's `shares`. */
  readonly cues: readonly string[];
  readonly units: readonly DetectedUnit[];
}

export interface Detection {
  readonly recording: Recording;
  readonly tiers: readonly DetectedTier[];
  /** Version, method, model and settings on one line. */
  readonly citation: string;
}
