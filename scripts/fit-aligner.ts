/**
 * `npm run fit:aligner`: fits the aligner's acoustic model, in about half an hour on one core. It
 * needs Praat, ffmpeg, and PyTorch for the Python that the variable PYTHON names, or for `python3`.
 */
import { appendFile, copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { groupBy } from "../src/common/group-by.js";
import { seededRandom } from "../src/common/random.js";
import { quantile } from "../src/common/statistics.js";
import { MEL_BANDS } from "../src/signal/tracks.js";
import { acousticModelOf } from "../src/speech/aligner/acoustic-model.js";
import { type Sentence, sentencesIn } from "./aligner/corpus.js";
import { exampleOf } from "./aligner/examples.js";
import { degradedTracks } from "./models/rooms.js";
import { DATA_FOLDER } from "./models/speech-sets.js";

/** How much a second of each set with word times counts. The ten German sentences must not be learnt by heart. */
const TIMED_SETS: Readonly<Record<string, number>> = {
  "de-emodb": 0.5,
  "nl-todi": 1.5,
  "fr-rhapsodie": 2,
  "en-tobi": 4,
  "en-perhaps": 2,
  "focus-expresso": 2,
  "focus-questions": 1,
};
/** The languages that the aligner is measured on, by word times that people placed. Only the last round hears them. */
const TEST_LANGUAGES = ["de", "nl", "fr"];
/** In that round they count this many times more, to make up for the earlier ones. */
const CATCHING_UP = 4;
const COPY_WEIGHT = 0.6;

/**
 * The model teaches itself, starting from the English word times. Each round aligns a `share` of the untimed sentences,
 * and learns from the best `kept` of them. Given context, the networks would learn the early errors by heart.
 */
const TEACHER_ROUNDS = [
  { share: 0, kept: 1, updates: 120, context: "none" },
  ...Array.from({ length: 5 }, () => ({ share: 0.2, kept: 0.7, updates: 80, context: "none" })),
  ...Array.from({ length: 3 }, () => ({ share: 0.3, kept: 0.8, updates: 130, context: "none" })),
  { share: 0.5, kept: 0.85, updates: 300, context: "some" },
  { share: 1, kept: 0.9, updates: 500, context: "some" },
  { share: 1, kept: 0.93, updates: 800, context: "some" },
];

const folder = await mkdtemp(join(tmpdir(), "3pro-aligner-"));
const random = seededRandom(1);

// Romanised kanji get their Chinese readings.
const sentences = (await sentencesIn(join(DATA_FOLDER, "transcribed"))).filter(({ language }) => language !== "ja");
for (const set of Object.keys(TIMED_SETS)) sentences.push(...(await sentencesIn(join(DATA_FOLDER, "speech", set))));
const isTested = ({ language }: Sentence) => TEST_LANGUAGES.includes(language);

const firstFrames = new Map<Uint8Array, number>();
let frames = 0;
for (const bands of new Set(sentences.map(({ audio }) => audio.bands))) {
  firstFrames.set(bands, frames);
  frames += bands.length / MEL_BANDS;
}
await writeFile(join(folder, "bands.bin"), firstFrames.keys());
for (const [seed, own] of [...groupBy(sentences, ({ set }) => set).values()].entries()) {
  await appendFile(join(folder, "bands.bin"), Buffer.concat(await copiesInRooms(own, seed + 1)));
}

await learn([], 0, 0, "none");
for (const { share, kept, updates, context } of TEACHER_ROUNDS) {
  const chosen = sentences.filter((sentence) => !isTested(sentence) && (sentence.words || random() < share));
  await learn(await align(chosen, kept), updates, 0.004, context);
}
// A model that hears wide context is surer in noise, but its own boundaries drift, so it keeps to its teacher's.
const leftOut = await align(
  sentences.filter((sentence) => !isTested(sentence)),
  0.97,
);
const tested = await align(sentences.filter(isTested), 0.97);
await learn(leftOut, 10_000, 0.004, "all");
await learn(withCopies(leftOut), 5000, 0.003, "all");
await copyFile(join(folder, "model.json"), "bench/left-out/aligner.json");
await learn(withCopies([...leftOut, ...tested]), 3000, 0.002, "all");
await copyFile(join(folder, "model.json"), "src/speech/aligner/model.json");
await rm(folder, { recursive: true });

async function align(chosen: readonly Sentence[], kept: number) {
  const model = acousticModelOf(JSON.parse(await readFile(join(folder, "model.json"), "utf8")));
  const examples = chosen.flatMap((sentence) => {
    const example = exampleOf(model, sentence, isTested(sentence));
    if (!example) return [];
    const first = example.first + (firstFrames.get(sentence.audio.bands) ?? 0);
    return { ...example, first, weight: weightOf(sentence), isTimed: sentence.words !== undefined };
  });
  const fits = examples.flatMap(({ fit, isTimed }) => (isTimed || fit === -Infinity ? [] : fit));
  const leastFit = quantile(fits, 1 - kept);
  return examples.filter(({ fit, isTimed }) => isTimed || fit >= leastFit);
}

/** Rooms that are imitated on the spectrogram are not enough: the model learns to tell them from real ones. */
function withCopies(examples: Awaited<ReturnType<typeof align>>): object[] {
  const copies = examples.map((one) => ({
    ...one,
    first: one.first + frames,
    weight: COPY_WEIGHT * one.weight,
    isCopy: true,
  }));
  return [...examples, ...copies];
}

/** The spectrogram of each of the sentences' recordings, with each sentence in a random room. */
async function copiesInRooms(own: readonly Sentence[], seed: number): Promise<Uint8Array[]> {
  const recordings = [...groupBy(own, ({ path }) => path)];
  const originals = recordings.map(([path, parts]) => ({ path, spans: parts.map(({ span }) => span) }));
  return (await degradedTracks(originals, seed)).map(({ bands }, i) => {
    const copy = recordings[i][1][0].audio.bands.slice();
    copy.set(bands.subarray(0, copy.length));
    return copy;
  });
}

function weightOf(sentence: Sentence): number {
  // A quarter of all the speech is English audiobooks, and Chinese has three files.
  const weight = TIMED_SETS[sentence.set] ?? (/librispeech|^zh/.test(sentence.set) ? 0.5 : 1);
  return isTested(sentence) ? CATCHING_UP * weight : weight;
}

async function learn(examples: readonly object[], updates: number, rate: number, context: string): Promise<void> {
  await writeFile(join(folder, "examples.json"), JSON.stringify(examples));
  const command = ["-B", "scripts/aligner/fit.py", folder, `${updates}`, `${rate}`, context];
  await execa(process.env.PYTHON ?? "python3", command, { stdio: "inherit" });
}
