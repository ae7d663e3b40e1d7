/** From the files and folders that the user names to recordings, each paired with its annotation. */

import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { annotationFormatOf } from "../annotation/document.js";
import { isAudioPath } from "../audio/extensions.js";
import { InputError, UsageError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { type Failure, failureOf } from "./failures.js";
import { Folders, identityOf, kindOf } from "./folders.js";
import { bestAudio, type Media, MediaFinder } from "./media.js";
import { alignedNamesOf, folded, isResultPath, recordingNameOf, stemOf } from "./names.js";
import type { InputOptions } from "./options.js";

export interface Input extends Partial<Media> {
  /** What messages and tables call it: the annotation, or the recording when that is alone. */
  readonly path: string;
  /** The folder that the user named, or the one that holds a file that they named. */
  readonly root: string;
  readonly annotationPath?: string;
  /** The annotation that a corrected result stands in for. */
  readonly originalPath?: string;
  readonly pitchPath?: string;
  /** Why it cannot be opened. One bad input stops no batch, so this is thrown only by `openSource`. */
  readonly problem?: string;
}

export interface SearchOptions extends InputOptions {
  /** `detect` passes over our results. `read` takes one annotation a recording, and a corrected result first. */
  readonly purpose: "detect" | "read";
  readonly outDir?: string;
}

interface Found {
  readonly path: string;
  readonly root: string;
  /** The user named this very file. */
  readonly named?: boolean;
  /** It lies in an `--out-dir` below the searched folder. */
  readonly inOutDir?: boolean;
}

/** The inputs, in an order that does not depend on the system. Fails when there is none. */
export async function findInputs(paths: readonly string[], options: SearchOptions): Promise<Input[]> {
  checkInputOptions(paths, options);
  const folders = new Folders();
  const { found, failures } = gather(paths, folders, options);
  const media = new MediaFinder(folders, options.audioDir);
  const recordings = found.filter(({ path }) => !annotationFormatOf(path));
  const namedAudio = groupBy(
    recordings.filter(({ named }) => named).map(({ path }) => path),
    (path) => folded(stemOf(path)),
  );

  const inputs: Input[] = [];
  for (const { path, root, named, originalPath } of chooseAnnotations(found, folders, options.purpose)) {
    const name = recordingNameOf(path);
    const namesakes = namedAudio.get(folded(name)) ?? [];
    const beside = namesakes.filter((audio) => resolve(dirname(audio)) === resolve(dirname(path)));
    // `3pro detect grids/talk.TextGrid sound/talk.wav` names the two halves of one input.
    const apart =
      named && namesakes.length === 1 && !folders.siblingsOf(path).some(isAudioPath) ? namesakes[0] : undefined;
    const given = options.audio ?? bestAudio(beside.filter(isAudioPath), name) ?? apart;
    const paired = await media
      .mediaOf(path, root, given)
      .catch((error) => ({ problem: failureOf(path, error).message }));
    inputs.push({ path, root, annotationPath: path, originalPath, ...paired });
  }
  const all = [...inputs, ...audioAlone(recordings, inputs)].sort((a, b) => (a.path < b.path ? -1 : 1));
  for (const { path, message } of failures) all.push({ path, root: dirname(path), problem: message });

  if (all.length === 0) {
    throw new InputError(`There is no recording, TextGrid or EAF to work on in ${paths.join(", ")}. Check the name.`);
  }
  if (!options.pitch) return all;
  if (all.length > 1) throw new UsageError(`--pitch belongs to one recording, but there are ${all.length} inputs.`);
  return [{ ...all[0], pitchPath: options.pitch }];
}

/** Throws when writing to `path`, which `flag` names, would destroy a file of one of the inputs. */
export function refuseOverwriting(path: string, flag: string, inputs: readonly Input[]): void {
  if (kindOf(path) === "file" && filesOf(inputs).map(identityOf).includes(identityOf(path))) {
    throw new UsageError(`${flag} would overwrite the input ${path}. Choose another name.`);
  }
}

/** All the files that the inputs read and, after them, any others that are given. */
export function filesOf(inputs: readonly Input[], ...others: (string | undefined)[]): string[] {
  const files = inputs.flatMap(({ path, audioPath, originalPath, pitchPath, otherAudio = [] }) => [
    path,
    audioPath,
    originalPath,
    pitchPath,
    ...otherAudio.map((other) => other.path),
  ]);
  return [...new Set([...files, ...others])].filter((file) => file !== undefined);
}

function checkInputOptions(paths: readonly string[], { audio, audioDir }: InputOptions): void {
  if (audio && audioDir) throw new UsageError("--audio and --audio-dir contradict each other. Give one of them.");
  if (audio && (paths.length !== 1 || !annotationFormatOf(paths[0]))) {
    throw new UsageError("--audio names the recording of one TextGrid or EAF. For several, use --audio-dir.");
  }
  if (audioDir && kindOf(audioDir) !== "folder") throw new InputError(`--audio-dir ${audioDir} is not a folder.`);
}

/** Every file named or found, once, with the annotations that lie beside a named recording. */
function gather(paths: readonly string[], folders: Folders, { outDir, purpose }: SearchOptions) {
  const found = new Map<string, Found>();
  const add = (file: Found) => found.set(resolve(file.path), { ...file, ...found.get(resolve(file.path)) });
  const failures: Failure[] = [];
  for (const path of paths) {
    try {
      const status = statSync(path);
      if (status.isDirectory()) {
        const tree = folders.search(path, outDir);
        for (const file of tree.files) add({ path: file, root: path, inOutDir: tree.inOutDir.has(file) });
        failures.push(...tree.unreadable);
      } else if (status.isFile()) {
        const root = dirname(path);
        add({ path, root, named: true });
        const beside = annotationFormatOf(path) ? [] : annotationsBeside(path, folders, purpose);
        for (const file of beside) add({ path: file, root });
      } else throw new InputError("It is a pipe or a device. Save the recording as a file first.");
    } catch (error) {
      failures.push(failureOf(path, error));
    }
  }
  return { found: [...found.values()], failures };
}

/** A recording's own annotations and, failing those, what an aligner has left for it. */
function annotationsBeside(audioPath: string, folders: Folders, purpose: SearchOptions["purpose"]): string[] {
  const own = folders.siblingsOf(audioPath).filter(annotationFormatOf);
  if (own.some((path) => purpose === "read" || !isResultPath(path))) return own;
  const aligned = alignedNamesOf(audioPath)
    .map((name) => folders.filesNamed(dirname(audioPath), name))
    .find((files) => files.length > 0 && !files.some(isAudioPath));
  return [...(aligned ?? own)];
}

function chooseAnnotations(
  found: readonly Found[],
  folders: Folders,
  purpose: SearchOptions["purpose"],
): (Found & { originalPath?: string })[] {
  // A file in an --out-dir is a result only if what it was made from is in sight, so no original is passed over.
  const outside = new Set(found.filter(({ inOutDir }) => !inOutDir).map(({ path }) => folded(stemOf(path))));
  const isCopy = ({ path, inOutDir }: Found) =>
    inOutDir && outside.has(folded(stemOf(path))) && !folders.siblingsOf(path).some(isAudioPath);
  const annotations = found.filter((file) => annotationFormatOf(file.path) && !isCopy(file));
  const namedRecordings = new Set(found.filter(({ path, named }) => named && isAudioPath(path)).map(recordingKey));

  return [...groupBy(annotations, recordingKey)].flatMap(([key, files]) => {
    const originals = files.filter(({ path }) => !isResultPath(path));
    const results = files.filter(({ path }) => isResultPath(path));
    if (purpose === "detect") {
      // `*.TextGrid` names our results too, but one that is named all by itself is meant.
      return originals.length > 0 || namedRecordings.has(key) ? originals : results.filter(({ named }) => named);
    }
    const [result, original] = [results, originals].map(preferred);
    const chosen = preferred([result, original].filter((file) => file !== undefined)) as Found;
    return [{ ...chosen, originalPath: chosen === result ? original?.path : undefined }];
  });
}

/** A file that the user named, or else the first. */
function preferred(files: readonly Found[]): Found | undefined {
  return files.find(({ named }) => named) ?? files[0];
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
  return [...groupBy(free, ({ path }) => resolve(dirname(path), stemOf(path))).values()].map((files) => {
    const paths = files.map((file) => file.path);
    const path = bestAudio(paths, stemOf(paths[0])) as string;
    return { path, root: files[0].root, audioPath: path };
  });
}

function recordingKey({ path }: { readonly path: string }): string {
  return join(resolve(dirname(path)), recordingNameOf(path).normalize());
}
