/** The one tier model that TextGrids, EAFs and transcripts are read into. */
import type { Interval, Span } from "../common/span.js";

/** The formats that 3PRO writes. */
export type AnnotationFormat = "textgrid" | "eaf";

/** An interval, or a point when `start` equals `end`. */
export interface Annotation extends Interval {
  /** The EAF annotation id. */
  readonly id?: string;
  /** ELAN made these times up by dividing a parent evenly, so they are no basis for measurement. */
  readonly interpolated?: true;
}

export interface Tier {
  readonly name: string;
  readonly kind: "interval" | "point";
  /** In time order, empty labels included. */
  readonly annotations: readonly Annotation[];
  readonly participant?: string;
  /** The name of the EAF parent tier. */
  readonly parent?: string;
  /** The name of the EAF linguistic type. */
  readonly type?: string;
  /** Who made the tier, which only an EAF records. */
  readonly annotator?: string;
  /** The tier of a plain transcript. Its times only number the file's lines, across all its speakers' tiers. */
  readonly untimed?: true;
  /** What the user should be told if this tier is analysed, such as intervals that Praat does not show. */
  readonly notes?: readonly string[];
}

/** A media file as an EAF names it. */
export interface MediaLink {
  readonly url: string;
  readonly relativeUrl?: string;
  readonly mimeType: string;
  readonly extractedFrom?: string;
  /** Seconds into the media at which the annotation's clock reads 0. */
  readonly timeOrigin: number;
}

/** A parsed annotation file. Its span is the TextGrid's domain, or else from 0 to the last timed annotation. */
export interface AnnotationDocument extends Span {
  readonly format: AnnotationFormat | "transcript";
  readonly tiers: readonly Tier[];
  readonly media: readonly MediaLink[];
  /** A sample of the text, if the file's encoding is none that Praat reads. See `requireReadableText`. */
  readonly garbledWord?: string;
  /** ELAN cannot open the file, for a fault that writing it mends. */
  readonly needsRepair?: boolean;
}

/** A tier to add to a document. */
export interface NewTier {
  readonly name: string;
  /** Intervals unless stated. An EAF has no points, so there each becomes a short annotation. */
  readonly kind?: Tier["kind"];
  /** The units in time order, with gaps left open. A point's `start` equals its `end`. */
  readonly intervals: readonly Interval[];
  /**
   * The tier that this one hangs under in an EAF: one of the document's, or a new one that is added before it. Each
   * interval labels the parent's annotation that has the same times, unless the tier `isIncluded`.
   */
  readonly parent?: Tier | NewTier;
  /** Whether the intervals have times of their own inside the parent's, as words have in their sentence. */
  readonly isIncluded?: boolean;
  readonly participant?: string;
  /** The labels to choose from when correcting: an EAF's controlled vocabulary. */
  readonly vocabulary?: readonly string[];
  /** Version, method, model and settings: an EAF tier's ANNOTATOR. */
  readonly annotator?: string;
}

/** A new tier as its format has placed it, and the tier that it takes the place of. */
export interface TierChange {
  readonly tier: NewTier;
  readonly replaces?: Tier;
}

/** What writing a format takes. `Document` is the model plus whatever its reader kept for editing the file's bytes. */
export interface Writer<Document extends AnnotationDocument = AnnotationDocument> {
  /** A file without tiers. */
  blank(span: Span, media: readonly MediaLink[]): Uint8Array;
  /** The tier with the intervals and parent that it would have in the file. */
  place(document: Document, tier: NewTier): NewTier;
  /** The file with the changes made and its other bytes kept. */
  extend(document: Document, changes: readonly TierChange[], relativeMediaUrl?: MediaRelocation): Promise<Uint8Array>;
}

/** The relative URL that a media file has from the folder of an EAF's copy; undefined leaves the link as it is. */
export type MediaRelocation = (link: MediaLink) => string | undefined;

/** A word or another sound in a transcript. Pauses, punctuation and a transcriber's remarks are no tokens. */
export interface Token {
  /** In the user's spelling, without the punctuation around it. */
  readonly label: string;
  readonly kind: "word" | "filler" | "unintelligible" | "noise";
  /** Where the label begins in the text of its passage; absent when the token has an annotation of its own. */
  readonly offset?: number;
  /** The user's own annotation of this word, on a word tier without real times. */
  readonly annotation?: Annotation;
}

/** Text that still needs word times. */
export interface Passage {
  /** Absent in a plain transcript, whose speakers' passages follow each other in the order of `annotation.start`. */
  readonly span?: Span;
  /** The sentence, subtitle or line that it came from. */
  readonly annotation: Annotation;
  readonly tokens: readonly Token[];
}

/** What the tiers say about one speaker. */
export interface Speaker {
  /** The participant or the tier's affix; empty when the file names none. */
  readonly name: string;
  /** The tier of this speaker's words or sentences. */
  readonly tier: Tier;
  /** Timed words in time order, without pauses or noises. Absent when the tier has sentences or interpolated times. */
  readonly words?: readonly Annotation[];
  /** Those of the words that are hesitations in plain letters, such as "uh". They are never prominent. */
  readonly fillers?: ReadonlySet<Annotation>;
  /** In place of `words`, in order. Absent too when the sentences are only numbered. */
  readonly passages?: readonly Passage[];
  /** The sentences when there are no timed words, else the utterance or parent tier's. A plain transcript has none. */
  readonly utterances?: readonly Interval[];
  /** Beside timed words, the speaker's tier of sentences, whether or not the file says that they hold the words. */
  readonly sentences?: readonly Interval[];
  readonly syllables?: readonly Interval[];
  readonly phones?: readonly Interval[];
  /** Nothing in its name says that the tier holds speech, so it may hold remarks. */
  readonly isGuess?: boolean;
  /** The other tiers that could hold this voice's text, such as a translation, the likeliest first. */
  readonly rivals?: readonly Speaker[];
  /** Of a rival: it has other word times than the chosen tier, and nothing speaks for either. */
  readonly isTied?: boolean;
  /** What the user should be told, such as which intervals stay unmarked. */
  readonly notes: readonly string[];
}
