/** From the files and folders that the user names to recordings, each paired with its annotation or transcript. */
import { dirname, resolve } from "node:path";
import type { AnnotationFormat } from "../annotation/model.js";
import { InputError, UsageError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { flagOf } from "../common/option-table.js";
import { audioKey, chooseByName, chooseVersions, withNotesOnUnused } from "./choice.js";
import { failureOf } from "./failures.js";
import { bestAudio, Folders, identityOf, kindOf } from "./folders.js";
import { type Found, type Gathered, gather, recordingKey } from "./gather.js";
import { type Media, MediaFinder } from "./media.js";
import { STAGE, stageOf, stemOf, transcriptRank } from "./names.js";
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

/** The latest stage that each purpose takes for its input. `results` is `read`, with those in an `--out-dir` too. */
const LATEST_STAGE = { align: STAGE.original, detect: STAGE.aligned, read: STAGE.marked, results: STAGE.marked };

export interface SearchOptions extends InputOptions {
  readonly purpose: keyof typeof LATEST_STAGE;
  readonly outDir?: string;
  readonly decoding?: string;
}

/** The inputs, in an order that does not depend on the system. Fails when there is none. */
export async function findInputs(paths: readonly string[], options: SearchOptions): Promise<Input[]> {
  const folders = new Folders();
  checkInputOptions(paths, options, folders);
  const gathered = gather(paths, folders, { outDir: options.outDir, keepsCopies: options.purpose === "results" });
  const finder = new MediaFinder(folders, gathered.recordings, options);
  const { annotated, unused } = await pairAnnotations(gathered, finder, folders, options);
  const paired = [...annotated, ...audioAlone(gathered.recordings, annotated)];
  // Window decoding uses no words, so it has no use for a transcript.
  const transcripts = gathered.transcripts.filter(({ named }) => named || options.decoding !== "window");
  const all = withNotesOnUnused(await withTranscripts(paired, transcripts, finder), unused);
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

/** Throws when writing to `path`, which `flag` names, would destroy a file of one of the inputs. */
export function refuseOverwriting(path: string, flag: string, inputs: readonly Input[]): void {
  if (kindOf(path) === "file" && filesOf(inputs).map(identityOf).includes(identityOf(path))) {
    throw new UsageError(`${flag} would overwrite the input ${path}. Choose another name.`);
  }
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

function mediaOrProblem(file: Found, finder: MediaFinder): Promise<Media | { problem: string; audioPath?: undefined }> {
  return finder.mediaOf(file).catch((error) => ({ problem: failureOf(file.path, error).message }));
}

async function pairAnnotations(gathered: Gathered, finder: MediaFinder, folders: Folders, options: SearchOptions) {
  const { purpose, transcript } = options;
  const latest = LATEST_STAGE[purpose];
  const named = gathered.recordings.filter((file) => file.named);
  const annotations = [...gathered.annotations, ...looseAnnotations(named, gathered.annotations, folders)];
  const wanted = annotations.filter((file) => file.named || !transcript);
  const versions = chooseVersions({ ...gathered, annotations: wanted }, latest);
  const read = new Set(versions.flatMap(({ path, originalPaths }) => [path, ...originalPaths]));
  const pair = async (files: readonly Found[]) => {
    const inputs: (Found & Input)[] = [];
    for (const file of files)
      inputs.push({
        ...file,
        format: folders.formatOf(file.path),
        outDir: purpose === "results" ? folders.outDirOf(file.path) : undefined,
        ...(await mediaOrProblem(file, finder)),
      });
    return inputs;
  };

  const paired = await pair(versions);
  const namedKeys = new Set(named.map(recordingKey));
  // Reading counts a recording once, but EAFs of other names may each cover a part of it.
  const isOptional = ({ path, named, loose, linkedFiles, outDir }: Found & Input) =>
    loose === true ||
    (latest === STAGE.marked && !named && !linkedFiles && stageOf(path) === STAGE.original && !outDir);
  const annotated = chooseByName(
    paired.filter((input) => !input.loose || namedKeys.has(audioKey(input))),
    isOptional,
  );
  const chosen = new Set(annotated);
  const passedOver = await pair(annotations.filter(({ path }) => !read.has(path) && stageOf(path) === STAGE.original));
  return {
    annotated: purpose === "results" ? withoutOriginalsOfCopies(annotated) : annotated,
    unused: [...paired.filter((input) => !chosen.has(input)), ...passedOver],
  };
}

/** A recording's annotation may go by another name: with a suffix, or as an EAF that links to it. */
function looseAnnotations(recordings: readonly Found[], known: readonly Found[], folders: Folders): Found[] {
  const seen = new Set(known.map(({ path }) => resolve(path)));
  return [...new Set(recordings.map(({ root }) => root))].flatMap((root) =>
    folders
      .annotationsWithoutNamesake(root)
      .flatMap((path) => (seen.has(resolve(path)) ? [] : { path, root, loose: true })),
  );
}

function withoutOriginalsOfCopies(inputs: readonly Input[]): Input[] {
  const isResult = ({ path, outDir }: Input) => stageOf(path) === STAGE.marked || outDir !== undefined;
  const done = new Set(inputs.filter(isResult).map(audioKey));
  return inputs.filter((input) => isResult(input) || !done.has(audioKey(input)));
}

/** The recordings that no annotation claims, each in its best format. */
function audioAlone(recordings: readonly Found[], annotated: readonly Input[]): Input[] {
  const claimed = new Set(
    annotated
      .flatMap(({ path, audioPath, linkedFiles = {} }) => [path, audioPath, ...Object.values(linkedFiles)])
      .filter((path) => path !== undefined)
      .map((path) => recordingKey({ path })),
  );
  const free = recordings.filter((file) => !claimed.has(recordingKey(file)));
  return [...groupBy(free, recordingKey).values()].map((files) => {
    const paths = files.map((file) => file.path);
    const path = bestAudio(paths, stemOf(paths[0])) as string;
    return { path, root: files[0].root, audioPath: path };
  });
}

/** Gives each transcript to the inputs of its recording. Without a recording it is some other text, unless named. */
async function withTranscripts(
  inputs: readonly Input[],
  transcripts: readonly Found[],
  finder: MediaFinder,
): Promise<Input[]> {
  if (transcripts.length === 0) return [...inputs];
  const paired: (Found & Input)[] = [];
  for (const file of transcripts.toSorted((a, b) => transcriptRank(a.path) - transcriptRank(b.path))) {
    const media = await mediaOrProblem(file, finder);
    if (media.audioPath || file.named) paired.push({ ...file, ...media });
  }
  const byRecording = groupBy(paired, audioKey);
  const served = new Set(inputs.map(audioKey));
  const alone = [...byRecording].filter(([key]) => !served.has(key)).map(([, [first]]) => first);
  return [...inputs, ...alone].map((input) => {
    const files = byRecording.get(audioKey(input)) ?? [];
    // Beside an annotation, a transcript is named by `talk.*` as well.
    const named = input.format ? undefined : files.find((file) => file.named);
    return { ...input, transcriptPath: named?.path, foundTranscripts: files.map(({ path }) => path) };
  });
}
