/** From the files and folders that the user names to recordings, each paired with its annotation or transcript. */
import { dirname } from "node:path";
import type { AnnotationFormat } from "../annotation/model.js";
import { InputError, UsageError } from "../common/errors.js";
import { flagOf } from "../common/option-table.js";
import { Folders, kindOf } from "./folders.js";
import { gather } from "./gather.js";
import type { Media } from "./media.js";
import { transcriptRank } from "./names.js";
import type { InputOptions } from "./options.js";
import { pair } from "./pairing.js";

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

/** The inputs, in an order that does not depend on the system. Fails when there is none. */
export async function findInputs(paths: readonly string[], options: SearchOptions): Promise<Input[]> {
  const folders = new Folders();
  checkInputOptions(paths, options, folders);
  const gathered = gather(paths, folders, { outDir: options.outDir, keepsCopies: options.purpose === "results" });
  const all = await pair(gathered, folders, options);
  all.sort((a, b) => (a.path < b.path ? -1 : 1));
  for (const { path, message } of gathered.failures) all.push({ path, root: dirname(path), problem: message });

  if (all.length === 0) {
    throw new InputError(`There is no recording, TextGrid or EAF to work on in ${paths.join(", ")}. Check the name.`);
  }
  const single = (["pitch", "transcript"] as const).find((key) => options[key]);
  if (!single) return all;
  if (all.length > 1)
    throw new UsageError(`${flagOf(single)} belongs to one recording, but there are ${all.length} inputs.`);
  return [{ ...all[0], pitchPath: options.pitch, transcriptPath: options.transcript ?? all[0].transcriptPath }];
}

/** All the files that the inputs read and, after them, any others that are given. */
export function filesOf(inputs: readonly Input[], ...others: (string | undefined)[]): string[] {
  const files = inputs.flatMap((input) => [
    input.path,
    input.audioPath,
    input.transcriptPath,
    input.pitchPath,
    ...(input.originalPaths ?? []),
    ...(input.foundTranscripts ?? []),
    ...(input.otherAudio ?? []).map(({ path }) => path),
  ]);
  return [...new Set([...files, ...others])].filter((file) => file !== undefined);
}

function checkInputOptions(paths: readonly string[], options: SearchOptions, folders: Folders): void {
  const { audio, audioDir, transcript, decoding } = options;
  if (audio && audioDir) throw new UsageError("--audio and --audio-dir contradict each other. Give one of them.");
  if (audio && (paths.length !== 1 || !(folders.formatOf(paths[0]) || transcriptRank(paths[0]) >= 0))) {
    throw new UsageError(
      "--audio names the recording of one TextGrid, EAF or transcript. For several, use --audio-dir.",
    );
  }
  if (audioDir && kindOf(audioDir) !== "folder") throw new InputError(`--audio-dir ${audioDir} is not a folder.`);
  if (transcript && folders.formatOf(transcript)) {
    throw new UsageError(
      `--transcript takes text or subtitles. Name ${transcript} as the input, and its recording with --audio.`,
    );
  }
  if (transcript && decoding === "window")
    throw new UsageError("--decoding window uses no words. Leave it or --transcript out.");
}
