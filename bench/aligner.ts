/**
 * `npm run accuracy:aligner`: the tables of docs/aligner.md, with the model that has heard no German,
 * Dutch or French. Needs Praat.
 */
import { join } from "node:path";
import { type Sentence, sentencesIn } from "../scripts/aligner/corpus.js";
import { DATA_FOLDER } from "../scripts/models/speech-sets.js";
import { groupBy } from "../src/common/group-by.js";
import { mean } from "../src/common/statistics.js";
import { type AlignedWord, alignPassages } from "../src/speech/aligner/index.js";
import { inScratchFolder, LEFT_OUT_ALIGNER as model } from "./accuracy/left-out.js";
import { hesitant } from "./aligner/hesitations.js";
import { joinedSentences } from "./aligner/material.js";
import { TEXT_COLUMNS, TIMED_COLUMNS, textRefusals, timedRefusals } from "./aligner/refusals.js";
import { DEGRADATIONS, type Degradation, inPraat, writeDegraded } from "./degradations.js";
import { printTable } from "./markdown.js";

const SETS = ["de-emodb", "nl-todi", "fr-rhapsodie"];
const ROOMS = Object.entries(DEGRADATIONS).filter(([name]) =>
  /^(telephone|reverb|babble|music at 5|a child|whisper)/.test(name),
);

const clean = await load();
const rooms: [string, Sentence[]][] = [["clean", clean]];
for (const [name, degradation] of ROOMS) rooms.push([name, await load(degradation)]);
const delexicalised = await load(inPraat("Filter (pass Hann band): 0, 400, 100"));

printTable(
  ["Boundary error (words left out)", ...SETS],
  [
    ...rooms.map(([name, sentences]) => [name, ...bySet(sentences, sentenceErrors)]),
    ["with fillers and breaths", ...bySet(await load(hesitant("euh")), sentenceErrors)],
    ["the same, fillers not transcribed", ...bySet(await load(hesitant("")), sentenceErrors)],
    ["clean, as one recording with one transcript", ...bySet(clean, transcriptErrors)],
  ],
);
for (const [size, length] of [
  [1, "one sentence"],
  [3, "three sentences"],
] as const) {
  const conditions = [...rooms, ["low-passed at 400 Hz", delexicalised] as const];
  const rows = conditions.map(([name, sentences]) => [name, ...timedRefusals(model, sentences, size)]);
  printTable([`Refused: timed words, ${length}`, ...TIMED_COLUMNS], rows);
}
const homes = await sentencesIn(join(DATA_FOLDER, "transcribed"), /^(de|nl|fr)_/);
const japanese = await sentencesIn(join(DATA_FOLDER, "transcribed"), /^ja_/);
const texts = [...rooms, ["Common Voice", homes] as const, ["Japanese", japanese] as const];
printTable(
  ["Refused: a sentence without times", ...TEXT_COLUMNS],
  texts.map(([name, sentences]) => [name, ...textRefusals(model, sentences)]),
);

async function load(degradation?: Degradation): Promise<Sentence[]> {
  const sentences: Sentence[] = [];
  for (const set of SETS) {
    const folder = join(DATA_FOLDER, "speech", set);
    const own = degradation
      ? inScratchFolder(async (scratch) => sentencesIn(await writeDegraded(folder, join(scratch, set), degradation)))
      : sentencesIn(folder);
    sentences.push(...(await own));
  }
  return sentences;
}

function bySet(sentences: readonly Sentence[], measure: (own: readonly Sentence[]) => string): string[] {
  return [...groupBy(sentences, ({ set }) => set).values()].map(measure);
}

function sentenceErrors(sentences: readonly Sentence[]): string {
  return errorsOf(
    sentences,
    sentences.flatMap((one) => alignPassages(one.audio, [one], model)[0].words),
  );
}

function transcriptErrors(sentences: readonly Sentence[]): string {
  const whole = joinedSentences(sentences);
  const aligned = alignPassages(
    whole.audio,
    sentences.map(({ tokens }) => ({ tokens })),
    model,
  );
  return errorsOf(
    [whole],
    aligned.flatMap(({ words }) => words),
  );
}

/** The mean distance of each word's start and end from those that people placed. */
function errorsOf(sentences: readonly Sentence[], found: readonly (AlignedWord | undefined)[]): string {
  const errors = sentences
    .flatMap(({ words = [] }) => words)
    .flatMap(({ start, end }, i) =>
      found[i] ? (Math.abs(found[i].start - start) + Math.abs(found[i].end - end)) / 2 : [],
    );
  return `${(1000 * mean(errors)).toFixed(0)} ms (${(100 - (100 * errors.length) / found.length).toFixed(1)}%)`;
}
