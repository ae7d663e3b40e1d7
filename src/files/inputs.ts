/** From the files and folders that the user names to recordings, each paired with its annotation or transcript. */
import { dirname } from "node:path";
import { InputError, UsageError } from "../common/errors.js";
import { flagOf } from "../common/option-table.js";
import { Folders, kindOf } from "./folders.js";
import { gather } from "./gather.js";
import { transcriptRank } from "./names.js";
import { pair } from "./pairing.js";
import type { Input, SearchOptions } from "./types.js";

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
