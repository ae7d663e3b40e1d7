/** Choosing among the annotations of one recording. None that lies beside it is passed over in silence. */
import { basename, dirname, join, resolve } from "node:path";
import { groupBy } from "../common/group-by.js";
import type { Folders } from "./folders.js";
import { type Found, type Gathered, recordingKey } from "./gather.js";
import { STAGE, type Stage, stageOf, stemOf } from "./names.js";
import type { Input } from "./types.js";

/** An annotation is best named as its recording is. Of the files that SPPAS leaves, these two have the words. */
const BEST_SUFFIXES = ["", "-palign", "-merge"];
/** What people call the folder beside their recordings that holds the text. */
const TEXT_FOLDER =
  /^(?:(?:text)?grid|annotation|align(?:ed|ment)|transcript(?:ion)?|txt|text|lab(?:el)?|eaf|elan|praat)s?$/i;

/**
 * For each recording, its annotations of the latest stage up to `latest`, or of the latest among those that are named.
 * Each comes with the other versions that it stands in for.
 */
export function chooseVersions(
  { annotations, recordings }: Gathered,
  latest: Stage,
): (Found & { originalPaths: string[] })[] {
  const namedRecordings = new Set(recordings.filter(({ named }) => named).map(recordingKey));
  return [...groupBy(annotations, recordingKey)].flatMap(([key, files]) => {
    const eligible = files.filter(({ path }) => stageOf(path) <= latest);
    // `*.TextGrid` names our results too, but one that is named all by itself is meant.
    const pool = eligible.length > 0 || namedRecordings.has(key) ? eligible : files.filter(({ named }) => named);
    const candidates = pool.some(({ named }) => named) ? pool.filter(({ named }) => named) : pool;
    const stage = Math.max(...candidates.map(({ path }) => stageOf(path)));
    const ofStage = candidates.filter(({ path }) => stageOf(path) === stage);
    // Reading counts a recording once.
    const chosen = latest === STAGE.marked ? ofStage.slice(0, 1) : ofStage;
    const others = stage === STAGE.original ? [] : candidates.filter((file) => !chosen.includes(file));
    return chosen.map((file) => ({ ...file, originalPaths: others.map(({ path }) => path) }));
  });
}

/** Drops the inputs that are `optional` and whose recording has a better named annotation. */
export function chooseByName<T extends Input>(inputs: readonly T[], isOptional: (input: T) => boolean): T[] {
  const rankOf = (input: Input) => {
    const rank = BEST_SUFFIXES.findIndex((suffix) => recordingKey(input) === audioKey(input) + suffix);
    return rank < 0 ? BEST_SUFFIXES.length : rank;
  };
  return [...groupBy(inputs, audioKey).values()].flatMap((rivals) => {
    if (rivals.length === 1) return rivals;
    const best = Math.min(...rivals.map(rankOf));
    return rivals.filter((input) => rankOf(input) === best || !isOptional(input));
  });
}

/** Names the files that are `unused`: those of the same recording or, for audio alone, those of none. */
export function withNotesOnUnused(inputs: readonly Input[], unused: readonly Input[]): Input[] {
  const folderOf = ({ path }: Input) => resolve(dirname(path));
  const originals = unused.filter(({ path }) => stageOf(path) === STAGE.original);
  if (originals.length === 0) return [...inputs];
  const byOwner = groupBy(originals, (file) => (file.problem ? folderOf(file) : audioKey(file)));
  return inputs.map((input) => {
    const [first, ...others] =
      byOwner.get(audioKey(input)) ?? (input.format ? [] : (byOwner.get(folderOf(input)) ?? []));
    if (!first) return input;
    const names = basename(first.path) + (others.length > 0 ? ` and ${others.length} more` : "");
    const reason = input.format || input.transcriptPath ? "the text comes from another file" : "the name differs";
    const note = `Not used: ${names}, as ${reason}. To use one, name it as the input, and its recording with --audio.`;
    return { ...input, notes: [...(input.notes ?? []), note] };
  });
}

/** A recording that was named without the folder of its text would be analysed alone, and nobody would know. */
export function withNotesOnTextFolders(inputs: readonly Input[], folders: Folders): Input[] {
  const known = new Map<string, string[]>();
  return inputs.map((input) => {
    if (input.format || input.foundTranscripts?.length) return input;
    const own = dirname(input.path);
    const textFolders =
      known.get(own) ??
      [own, join(own, "..")]
        .flatMap((parent) => folders.subfoldersOf(parent))
        .filter(
          (folder) =>
            TEXT_FOLDER.test(basename(folder)) &&
            !folders.holdsRecordings(folder) &&
            !folders.outDirOf(join(folder, "file")),
        );
    known.set(own, textFolders);
    const folder = textFolders.find((other) => folders.filesNamed(other, stemOf(input.path)).length > 0);
    if (!folder) return input;
    const note = `The file of its name in the folder ${basename(folder)} is not used. To use it, name that folder too.`;
    return { ...input, notes: [...(input.notes ?? []), note] };
  });
}

/** The same for all the inputs of one recording. */
export function audioKey({ path, audioPath }: Input): string {
  return recordingKey({ path: audioPath ?? path });
}
