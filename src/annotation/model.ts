/** The one tier model that TextGrids and EAFs are read into. */
import type { Interval, Span } from "../common/span.js";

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

/** A parsed annotation file. Its span is the TextGrid's domain, or from 0 to an EAF's last annotation. */
export interface AnnotationDocument extends Span {
  readonly format: AnnotationFormat;
  readonly tiers: readonly Tier[];
  readonly media: readonly MediaLink[];
}

/** A tier to add to a document. */
export interface NewTier {
  readonly name: string;
  /** The units in time order, with gaps left open. */
  readonly intervals: readonly Interval[];
  /** The word tier whose times the intervals have. In an EAF, the new tier becomes its symbolic association. */
  readonly wordTier?: Tier;
  readonly participant?: string;
  /** The labels to choose from when correcting: an EAF's controlled vocabulary. */
  readonly vocabulary?: readonly string[];
  /** Version, method, model and settings: an EAF tier's ANNOTATOR. */
  readonly annotator: string;
}

/** A new tier, complete with its unlabelled units, and the tier that it takes the place of. */
export interface TierChange {
  readonly tier: NewTier;
  readonly replaces?: Tier;
}

/** What a file format provides. `Document` is the model plus whatever the format needs to edit the file's bytes. */
export interface FileFormat<Document extends AnnotationDocument = AnnotationDocument> {
  read(bytes: Uint8Array): Document | Promise<Document>;
  /** Whether writing `tier` would give the labels and times that `existing` has. */
  isUpToDate(document: Document, existing: Tier, tier: NewTier): boolean;
  /** The file with the changes made and its other bytes kept. */
  extend(document: Document, changes: readonly TierChange[], relativeMediaUrl?: MediaRelocation): Promise<Uint8Array>;
  /** A new file with the given tiers, as far as the format can hold them. */
  create(document: AnnotationDocument): Uint8Array;
}

/** The relative URL that a media file has from the folder of an EAF's copy; undefined leaves the link as it is. */
export type MediaRelocation = (link: MediaLink) => string | undefined;

/** What the tiers say about one speaker. */
export interface Speaker {
  /** The participant or the tier's affix; empty when the file names none. */
  readonly name: string;
  /** The tier of this speaker's words or sentences. */
  readonly tier: Tier;
  /** Timed words in time order, without pauses or noises. Absent when the tier has sentences or interpolated times. */
  readonly words?: readonly Annotation[];
  /** The annotated utterances: the sentences when there are no timed words, else the utterance or parent tier's. */
  readonly utterances?: readonly Interval[];
  readonly syllables?: readonly Interval[];
  readonly phones?: readonly Interval[];
  /** What the user should be told, such as why the tier is not treated as timed words. */
  readonly notes: readonly string[];
}
