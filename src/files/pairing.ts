/** Giving each recording its annotation or transcript. */
import { dirname, resolve } from "node:path";
import { isAudioPath } from "../audio/extensions.js";
import { groupBy } from "../common/group-by.js";
import { DEFAULT_TIER_NAME } from "../detection/outputs.js";
import { audioKey, chooseByName, chooseVersions, withNotesOnTextFolders, withNotesOnUnused } from "./choice.js";
import { failureOf } from "./failures.js";
import { bestAudio, type Folders } from "./folders.js";
import { type Found, type Gathered, recordingKey } from "./gather.js";
import { MediaFinder } from "./media.js";
import { formatInName, namesWithoutSuffix, recordingNameOf, STAGE, stageOf, stemOf, transcriptRank } from "./names.js";
import { readAnnotationFile } from "./source.js";
import type { Input, SearchOptions } from "./types.js";

type Paired = Found & Input;
type WithMedia = (files: readonly Found[]) => Promise<Paired[]>;

/** The latest stage that each purpose takes for its input. */
const LATEST_STAGE = { align: STAGE.original, detect: STAGE.aligned, read: STAGE.marked, results: STAGE.marked };

export async function pair(gathered: Gathered, folders: Folders, options: SearchOptions): Promise<Input[]> {
  const finder = new MediaFinder(folders, gathered.recordings, options);
  const withMedia: WithMedia = async (files) => {
    const paired: Paired[] = [];
    for (const file of files) {
      const { path } = file;
      const format = folders.formatOf(path);
      const mayBeCopy = options.purpose === "results" && format && stageOf(path) !== STAGE.marked;
      const media = await finder.mediaOf(file).catch((error) => ({ problem: failureOf(path, error).message }));
      paired.push({ ...file, format, outDir: mayBeCopy ? folders.outDirOf(path) : undefined, ...media });
    }
    return paired;
  };
  const { annotated, unused } = await pairAnnotations(gathered, folders, withMedia, options);
  const inputs = [...annotated, ...audioAlone(gathered.recordings, annotated)];
  // Window decoding uses no words, so it has no use for a transcript.
  const transcripts = await withMedia(
    gathered.transcripts.filter(({ named }) => named || options.decoding !== "window"),
  );
  const all = withTranscripts(inputs, transcripts);
  const noted = options.decoding === "window" || options.transcript ? all : withNotesOnTextFolders(all, folders);
  return withNotesOnUnused(noted, [...unused, ...textsWithSuffix(all, folders)]);
}

async function pairAnnotations(
  gathered: Gathered,
  folders: Folders,
  withMedia: WithMedia,
  { purpose, transcript, outputTier = DEFAULT_TIER_NAME, reference = [] }: SearchOptions,
) {
  const latest = LATEST_STAGE[purpose];
  const named = gathered.recordings.filter((file) => file.named);
  const wantsMarks = purpose === "results" || [reference].flat().some((name) => name.includes(outputTier));
  const found = wantsMarks
    ? await withResultsOfUnmarked(gathered.annotations, folders, outputTier)
    : gathered.annotations;
  const annotations = [...found, ...looseAnnotations(named, found, folders)];
  const versions = chooseVersions(
    { ...gathered, annotations: annotations.filter((file) => file.named || !transcript) },
    latest,
  );
  const paired = await withMedia(versions);

  const namedKeys = new Set(named.map(recordingKey));
  // Reading counts a recording once, but EAFs of other names may each cover a part of it.
  const isOptional = ({ path, named, loose, linkedFiles, outDir }: Paired) =>
    loose === true ||
    (latest === STAGE.marked && !named && !linkedFiles && !outDir && stageOf(path) === STAGE.original);
  const annotated = chooseByName(
    paired.filter((input) => !input.loose || namedKeys.has(audioKey(input))),
    isOptional,
  );

  const chosen = new Set(annotated);
  const read = new Set(versions.flatMap(({ path, originalPaths }) => [path, ...originalPaths]));
  const passedOver = await withMedia(
    annotations.filter(({ path }) => !read.has(path) && stageOf(path) === STAGE.original),
  );
  return {
    annotated: purpose === "results" ? withoutOriginalsOfCopies(annotated) : annotated,
    unused: [...paired.filter((input) => !chosen.has(input)), ...passedOver],
  };
}

/** `3pro table talk.eaf` after `3pro detect talk.eaf` means the result beside it, unless the file itself was marked. */
async function withResultsOfUnmarked(
  annotations: readonly Found[],
  folders: Folders,
  tierName: string,
): Promise<Found[]> {
  const byPath = new Map(annotations.map((file) => [resolve(file.path), file]));
  for (const { path, root, named } of annotations) {
    const isResult = (file: string) => stageOf(file) === STAGE.marked;
    const results = named && !isResult(path) ? folders.siblingsOf(path).filter(isResult) : [];
    const file = results.length > 0 ? await readAnnotationFile(path).catch(() => undefined) : undefined;
    if (!file || file.document.tiers.some(({ name }) => name.includes(tierName))) continue;
    byPath.set(resolve(path), { path, root });
    for (const result of results) byPath.set(resolve(result), byPath.get(resolve(result)) ?? { path: result, root });
  }
  return [...byPath.values()];
}

/** A recording's annotation may go by another name: with a suffix, or as an EAF that links to it. */
function looseAnnotations(recordings: readonly Found[], known: readonly Found[], folders: Folders): Found[] {
  const seen = new Set(known.map(({ path }) => resolve(path)));
  return [...new Set(recordings.map(({ root }) => root))].flatMap((root) =>
    folders
      .withoutRecording(root)
      .flatMap((path) => (formatInName(path) && !seen.has(resolve(path)) ? { path, root, loose: true } : [])),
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
function withTranscripts(inputs: readonly Input[], transcripts: readonly Paired[]): readonly Input[] {
  if (transcripts.length === 0) return inputs;
  const wanted = transcripts.filter(({ audioPath, named }) => audioPath || named);
  const byRecording = groupBy(
    wanted.sort((a, b) => transcriptRank(a.path) - transcriptRank(b.path)),
    audioKey,
  );
  const served = new Set(inputs.map(audioKey));
  const alone = [...byRecording].filter(([key]) => !served.has(key)).map(([, [first]]) => first);
  return [...inputs, ...alone].map((input) => {
    const files = byRecording.get(audioKey(input)) ?? [];
    // `talk.*` names every transcript, also beside an annotation, and so chooses none.
    const named = files.filter((file) => file.named);
    const transcriptPath = named.length === 1 && !input.format ? named[0].path : undefined;
    return { ...input, transcriptPath, foundTranscripts: files.map(({ path }) => path) };
  });
}

/** Beside a recording without text, talk_notes.txt and talk.en.srt may be its transcript, or as well something else. */
function textsWithSuffix(inputs: readonly Input[], folders: Folders): Input[] {
  const bare = inputs.filter(({ format, foundTranscripts }) => !format && !foundTranscripts?.length);
  const bareKeys = new Set(bare.map(audioKey));
  return [...new Set(bare.map(({ path }) => dirname(path)))].flatMap((root) =>
    folders.withoutRecording(root).flatMap((path) => {
      const names = transcriptRank(path) < 0 ? [] : namesWithoutSuffix(recordingNameOf(path));
      const audioPath = names.flatMap((name) => folders.filesNamed(root, name)).find(isAudioPath);
      return audioPath && bareKeys.has(recordingKey({ path: audioPath })) ? { path, root, audioPath } : [];
    }),
  );
}
