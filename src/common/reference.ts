import type { Level, Span } from "./span.js";

/** People's labels for one voice. */
export interface Reference {
  /** The highest level that the labels give to a word, a syllable or any other span. */
  levelOf(span: Span): Level;
  /** Whether a unit of a labelled utterance counts for nothing, as when the annotators are tied on it. */
  leavesOut?(span: Span): boolean;
  /** Whether an utterance counts as labelled. */
  covers(utterance: Span): boolean;
}
