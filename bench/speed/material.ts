/** Recordings of any length and format, made by joining and repeating real speech. */
import { copyFileSync, existsSync, linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { createAnnotation, readAnnotation } from "../../src/annotation/document.js";
import type { AnnotationFormat } from "../../src/annotation/model.js";
import { openAudio } from "../../src/audio/open.js";
import type { Interval } from "../../src/common/span.js";

/** The code was profiled on German, so that set stays out. */
const SETS = ["nl-todi", "fr-rhapsodie", "en-perhaps", "focus-expresso", "focus-bestiary", "focus-questions"];

export interface Reel {
  readonly duration: number;
  readonly words: readonly Interval[];
}

/** Joins the sets into `reel.wav`. */
export async function makeReel(speechFolder: string): Promise<Reel> {
  const recordings = SETS.flatMap((set) =>
    readdirSync(join(speechFolder, set))
      .filter((name) => name.endsWith(".wav"))
      .map((name) => join(speechFolder, set, name)),
  );
  const words: Interval[] = [];
  let duration = 0;
  for (const path of recordings) {
    const { tiers } = await readAnnotation(readFileSync(path.replace(/wav$/, "TextGrid")), "textgrid");
    const length = (await openAudio(path)).duration ?? 0;
    const own = tiers[0].annotations.filter(({ label }) => label);
    words.push(
      ...own.map(({ start, end, label }) => ({
        start: duration + start,
        end: duration + Math.min(end, length),
        label,
      })),
    );
    duration += length;
  }
  writeFileSync("reel.txt", recordings.map((path) => `file '${path.replaceAll("'", "'\\''")}'\n`).join(""));
  await execa("ffmpeg", ["-f", "concat", "-safe", "0", "-i", "reel.txt", "reel.wav"]);
  return { duration, words };
}

/** Writes the first `seconds` of the repeated reel to `path`, unless that is done. */
export async function makeAudio(path: string, seconds: number, rate = 44_100, channels = 1): Promise<string> {
  const format = ["-t", `${seconds}`, "-ar", `${rate}`, "-ac", `${channels}`];
  if (!existsSync(path)) await execa("ffmpeg", ["-stream_loop", "-1", "-i", "reel.wav", ...format, path]);
  return path;
}

/** Writes the words of those seconds to `path`, with copies of their tier until there are `count` annotations. */
export async function makeWords(path: string, reel: Reel, seconds: number, count = 1): Promise<string> {
  const intervals = Array.from({ length: Math.ceil(seconds / reel.duration) }, (_, lap) => lap * reel.duration)
    .flatMap((offset) =>
      reel.words.map(({ start, end, label }) => ({ start: start + offset, end: end + offset, label })),
    )
    .filter(({ end }) => end <= seconds);
  const format: AnnotationFormat = path.endsWith(".eaf") ? "eaf" : "textgrid";
  const tiers = Array.from({ length: Math.ceil(count / intervals.length) }, (_, i) => ({
    name: i === 0 ? "words" : `gloss ${i}`,
    intervals,
    annotator: "",
  }));
  writeFileSync(path, await createAnnotation(format, { span: { start: 0, end: seconds }, tiers }));
  return path;
}

/** A folder of `count` recordings with their TextGrids, taken in turn from `set`, at 44.1 kHz when `resampled`. */
export async function makeCorpus(folder: string, set: string, count: number, resampled = false): Promise<string> {
  if (existsSync(folder)) return folder;
  mkdirSync(folder);
  const names = readdirSync(set).filter((name) => name.endsWith(".wav"));
  for (let i = 0; i < count; i++) {
    const [name, lap] = [names[i % names.length].slice(0, -".wav".length), Math.floor(i / names.length)];
    const [source, first, target] = [join(set, name), join(folder, `${name}-0`), join(folder, `${name}-${lap}`)];
    copyFileSync(`${source}.TextGrid`, `${target}.TextGrid`);
    if (lap > 0) linkSync(`${first}.wav`, `${target}.wav`);
    else if (resampled) await execa("ffmpeg", ["-i", `${source}.wav`, "-ar", "44100", `${target}.wav`]);
    else copyFileSync(`${source}.wav`, `${target}.wav`);
  }
  return folder;
}
