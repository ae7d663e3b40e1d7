import type { AnnotationFormat } from "../annotation/model.js";
import type { Media } from "./media.js";
import type { InputOptions } from "./options.js";

export interface Input extends Partial<Media> {
  /** What messages and tables call it: the annotation, or else the recording, or else the transcript. */
  readonly path: string;
  /** The folder that the user named, or the one that holds a file that they named. */
  readonly root: string;
  /** Present when `path` is an annotation. */
  readonly format?: AnnotationFormat;
  /** The `--out-dir` that holds it, which is known only for the purpose `results`. */
  readonly outDir?: string;
  /** The other versions that a result stands in for, such as the annotation that it was made from. */
  readonly originalPaths?: readonly string[];
  /** The transcript that the user named. */
  readonly transcriptPath?: string;
  /** The files that are named like its transcripts, the best first. */
  readonly foundTranscripts?: readonly string[];
  readonly pitchPath?: string;
  /** Why it has no recording. One bad input stops no batch, so this is thrown only by `openSource`. */
  readonly problem?: string;
}

export interface SearchOptions extends InputOptions {
  /**
   * `align` and `detect` pass over their own results. `read` takes one annotation a recording, and a result first.
   * `results` does so too, and also takes those in an `--out-dir` inside a searched folder.
   */
  readonly purpose: "align" | "detect" | "read" | "results";
  readonly outDir?: string;
  readonly decoding?: string;
  readonly outputTier?: string;
  /** The tiers whose labels are to be read. For our own, a named annotation without it stands for its result. */
  readonly reference?: string | readonly string[];
}
