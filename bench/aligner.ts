/**
 * `npm run bench:aligner`: for a tier of sentences, is it better to time the words with Praat's aligner or to decode
 * without them? The sentences are each recording's words, joined between pauses. All results are scored on those words.
 */
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { createAnnotation, readAnnotation } from "../src/annotation/document.js";
import { isPauseLabel } from "../src/annotation/labels.js";
import type { AnnotationDocument } from "../src/annotation/model.js";
import { openAudio } from "../src/audio/open.js";
import { type Interval, midpointOf, overlapOf, type Span, spansWithin } from "../src/common/span.js";
import { argMax, mean } from "../src/common/statistics.js";
import { createDetector } from "../src/detection/detector.js";
import { confusionOf, kappaOf } from "../src/evaluation/agreement.js";
import { call } from "../src/hosts/praat/script.js";

const SPEECH = resolve(process.argv[2] ?? "../shared/speech");
const LANGUAGES = {
  "de-emodb": "German",
  "nl-todi": "Dutch",
  "fr-rhapsodie": "French (France)",
  "en-tobi": "English (America)",
  "en-perhaps": "English (America)",
};
const ROUTES = ["without words", "Praat's aligner", "the set's own words"] as const;
/** In seconds: the pause that ends a sentence, and the slack that a transcriber leaves around one. */
const PAUSE = 0.3;
const SLACK = 0.1;

const scratch = mkdtempSync(join(tmpdir(), "3pro-aligner-"));
const detector = await createDetector({});
const table: Record<string, Record<string, number>> = {};
try {
  for (const [set, language] of Object.entries(LANGUAGES)) table[set] = await measureSet(set, language);
} finally {
  rmSync(scratch, { recursive: true });
}
const rows = Object.values(table);
table.mean = Object.fromEntries(ROUTES.map((route) => [route, rounded(mean(rows.map((row) => row[route])))]));
console.table(table);

/** Fleiss' kappa for each route. */
async function measureSet(set: string, language: string): Promise<Record<string, number>> {
  const gold: boolean[] = [];
  const predicted: boolean[][] = ROUTES.map(() => []);
  const counts = { files: 0, "not aligned": 0, "Praat crashed": 0 };
  for (const name of readdirSync(join(SPEECH, set)).filter((file) => file.endsWith(".wav"))) {
    const audio = join(SPEECH, set, name);
    const grid = await readAnnotation(readFileSync(audio.replace(/wav$/, "TextGrid")), "textgrid");
    const [wordTier, goldTier] = ["words", "gold"].flatMap((tier) => grid.tiers.filter((each) => each.name === tier));
    const words = wordTier.annotations.filter(({ label }) => !isPauseLabel(label));
    const tiers = [{ name: "sentences", intervals: sentencesOf(words), annotator: "" }];
    const sentences = await createAnnotation("textgrid", { span: grid, tiers });

    const withoutWords = await marksFor(audio, await readAnnotation(sentences, "textgrid"));
    const result = await detectWithAligner(audio, sentences, language);
    const aligned = result?.tiers.at(-1)?.annotations.filter(({ label }) => label) ?? withoutWords;
    const withWords = await marksFor(audio, { ...grid, tiers: [wordTier] });
    for (const [i, marks] of [withoutWords, aligned, withWords].entries()) predicted[i].push(...labelsOf(words, marks));
    gold.push(...words.map((word) => spansWithin(goldTier.annotations, word)[0]?.label === "1"));
    counts.files++;
    if (!result) counts["Praat crashed"]++;
    else if (result.tiers.length === 2) counts["not aligned"]++;
  }
  const kappas = ROUTES.map((route, i) => [route, rounded(kappaOf(confusionOf(gold, predicted[i])))]);
  return { ...Object.fromEntries(kappas), ...counts };
}

function sentencesOf(words: readonly Interval[]): Interval[] {
  const sentences: Interval[] = [];
  for (const word of words) {
    const last = sentences.at(-1);
    if (!last || word.start - last.end >= PAUSE) sentences.push(word);
    else sentences[sentences.length - 1] = { ...last, end: word.end, label: `${last.label} ${word.label}` };
  }
  // The French set splits "c'est" into two words.
  return sentences.map(({ start, end, label }) => ({
    start: start - SLACK,
    end: end + SLACK,
    label: label.replace(/(?<=\p{L}') /gu, ""),
  }));
}

async function marksFor(audio: string, document: AnnotationDocument): Promise<Span[]> {
  const { tiers } = await detector.detect({ openAudio: () => openAudio(audio), document });
  return tiers[0].units.filter(({ level }) => level > 0);
}

/** The TextGrid that the plugin leaves, unless Praat crashes. */
async function detectWithAligner(audio: string, sentences: Uint8Array, language: string) {
  const [gridPath, scriptPath] = [join(scratch, "sentences.TextGrid"), join(scratch, "align.praat")];
  const form = ["(automatic)", "3PRO+", "(none)", "prominent words", 0.5, "prominence", false, "(none)", language];
  const script = [
    call("Read from file", gridPath),
    call("Read from file", audio),
    "select all",
    call("runScript", resolve("plugin_3pro/detect.praat"), ...form),
    call("Save as text file", gridPath),
  ];
  writeFileSync(gridPath, sentences);
  writeFileSync(scriptPath, script.join("\n"));
  const praat = await execa("praat", ["--run", scriptPath], { reject: false });
  if (praat.isTerminated) return undefined;
  if (praat.failed) throw praat;
  return readAnnotation(readFileSync(gridPath), "textgrid");
}

/** Each mark counts for the word that it overlaps most or, in a pause, for the nearest. */
function labelsOf(words: readonly Span[], marks: readonly Span[]): boolean[] {
  const closeness = (word: Span, mark: Span) => overlapOf(word, mark) || -Math.abs(midpointOf(word) - midpointOf(mark));
  const marked = new Set(marks.map((mark) => argMax(words.map((word) => closeness(word, mark)))));
  return words.map((_, i) => marked.has(i));
}

function rounded(kappa: number): number {
  return Number(kappa.toFixed(2));
}
