/** Recordings of any length and format, made by joining and repeating real speech. */
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { createAnnotation, readAnnotation } from "../../src/annotation/document.js";
import type { AnnotationFormat } from "../../src/annotation/model.js";
import { openAudio } from "../../src/audio/open.js";
import type { Interval } from "../../src/common/span.js";
import { splitWhere } from "../../src/common/split-where.js";

/** The code was profiled on German, so that set stays out. */
const SETS = ["nl-todi", "fr-rhapsodie", "en-perhaps", "focus-expresso", "focus-bestiary", "focus-questions"];

export interface Reel {
  readonly duration: number;
  readonly words: readonly Interval[];
  readonly sentences: readonly Interval[];
}

/** Joins the sets into `reel.wav`. */
export async function makeReel(speechFolder: string): Promise<Reel> {
  const recordings = SETS.flatMap((set) =>
    readdirSync(join(speechFolder, set))
      .filter((name) => name.endsWith(".wav"))
      .map((name) => join(speechFolder, set, name)),
  );
  const words: Interval[] = [];
  const sentences: Interval[] = [];
  let duration = 0;
  for (const path of recordings) {
    const length = (await openAudio(path)).duration ?? 0;
    const own = await wordsIn(readFileSync(path.replace(/wav$/, "TextGrid")));
    words.push(
      ...own.map(({ start, end, label }) => ({
        start: duration + start,
        end: duration + Math.min(end, length),
        label,
      })),
    );
    sentences.push(
      ...splitWhere(words.slice(-own.length), (word, next) => next.start - word.end > 0.4).map(sentenceOf),
    );
    duration += length;
  }
  writeFileSync("reel.txt", recordings.map((path) => `file '${path.replaceAll("'", "'\\''")}'\n`).join(""));
  await execa("ffmpeg", ["-f", "concat", "-safe", "0", "-i", "reel.txt", "reel.wav"]);
  return { duration, words, sentences };
}

function sentenceOf(words: readonly Interval[]): Interval {
  return { start: words[0].start, end: words[words.length - 1].end, label: words.map(({ label }) => label).join(" ") };
}

/** Writes the first `seconds` of the repeated reel to `path`, unless that is done. A second channel is 3 dB fainter. */
export async function makeAudio(path: string, seconds: number, rate = 44_100, channels = 1): Promise<string> {
  const mix = channels === 1 ? [] : ["-af", "pan=stereo|c0=c0|c1=0.7*c0"];
  const format = ["-t", `${seconds}`, "-ar", `${rate}`, ...mix];
  if (!existsSync(path)) await execa("ffmpeg", ["-stream_loop", "-1", "-i", "reel.wav", ...format, path]);
  return path;
}

function repeated(intervals: readonly Interval[], reel: Reel, seconds: number): Interval[] {
  return Array.from({ length: Math.ceil(seconds / reel.duration) }, (_, lap) => lap * reel.duration)
    .flatMap((offset) =>
      intervals.map(({ start, end, label }) => ({ start: start + offset, end: end + offset, label })),
    )
    .filter(({ end }) => end <= seconds);
}

/** Writes the words or sentences of those seconds to `path`, with copies of their tier up to `count` annotations. */
export async function makeTier(path: string, reel: Reel, seconds: number, tier: "words" | "sentences", count = 1) {
  const intervals = repeated(reel[tier], reel, seconds);
  const format: AnnotationFormat = path.endsWith(".eaf") ? "eaf" : "textgrid";
  const tiers = Array.from({ length: Math.ceil(count / intervals.length) }, (_, i) => ({
    name: i === 0 ? tier : `gloss ${i}`,
    intervals,
    annotator: "",
  }));
  writeFileSync(path, await createAnnotation(format, { span: { start: 0, end: seconds }, tiers }));
  return path;
}

/** Writes the sentences of those seconds as plain text. */
export function makeTranscript(path: string, reel: Reel, seconds: number): string {
  writeFileSync(
    path,
    repeated(reel.sentences, reel, seconds)
      .map(({ label }) => `${label}\n`)
      .join(""),
  );
  return path;
}

/** A folder of `count` recordings at 44.1 kHz, taken in turn from `set`, each with its TextGrid or its text. */
export async function makeCorpus(folder: string, set: string, count: number, kind: "TextGrid" | "txt") {
  mkdirSync(folder);
  mkdirSync("resampled", { recursive: true });
  const names = readdirSync(set).filter((name) => name.endsWith(".wav"));
  if (!existsSync(join("resampled", names[0]))) {
    const inputs = names.flatMap((name) => ["-i", join(set, name)]);
    await execa("ffmpeg", [
      ...inputs,
      ...names.flatMap((name, i) => ["-map", `${i}`, "-ar", "44100", join("resampled", name)]),
    ]);
  }
  for (let i = 0; i < count; i++) {
    const name = names[i % names.length];
    const grid = readFileSync(join(set, name.replace(/wav$/, "TextGrid")));
    linkSync(join("resampled", name), join(folder, `${i}.wav`));
    writeFileSync(join(folder, `${i}.${kind}`), kind === "txt" ? sentenceOf(await wordsIn(grid)).label : grid);
  }
  return folder;
}

async function wordsIn(textGrid: Uint8Array): Promise<Interval[]> {
  const { tiers } = await readAnnotation(textGrid, "textgrid");
  return tiers[0].annotations.filter(({ label }) => label);
}
