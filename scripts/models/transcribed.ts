/** The transcribed speech, aligned. It has no prominence labels, but its spelling tells of stress and of phrases. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readAnnotation } from "../../src/annotation/document.js";
import { openAudio } from "../../src/audio/open.js";
import type { Span } from "../../src/common/span.js";
import { mean, quantile } from "../../src/common/statistics.js";
import { measureChannels } from "../../src/detection/measure.js";
import type { FrameTracks } from "../../src/signal/tracks.js";
import { alignPassages, BUILT_IN_MODEL } from "../../src/speech/aligner/index.js";
import { confidencesOf } from "../../src/speech/aligner/refine.js";
import { timedWord } from "../../src/speech/aligner/tokens.js";
import { utteranceOf, wordUtterances } from "../../src/speech/utterances.js";
import type { Utterance } from "../../src/speech/voice.js";
import { DATA_FOLDER } from "./speech-sets.js";
import { type WordWithVowels, withVowels } from "./written-vowels.js";

/** These scripts put no spaces between words. */
const UNSPACED = /^(ja|th|zh)/;
/** The share of each file's sentences that are left out as misread or misaligned. */
const WORST = 0.06;
const PUNCTUATED = /[,.;:!?…—–،؛؟।]\P{L}*$/u;

export interface AlignedUtterance extends Utterance {
  readonly words: readonly WordWithVowels[];
}

export interface TranscribedFile {
  readonly path: string;
  readonly language: string;
  readonly tracks: FrameTracks;
  readonly spans: readonly Span[];
  /** Whole sentences where the text has punctuation, and else stretches between pauses. */
  readonly utterances: readonly AlignedUtterance[];
  readonly hasPunctuation: boolean;
}

export const isPunctuated = ({ label }: WordWithVowels) => PUNCTUATED.test(label);

export async function loadTranscribed(data = DATA_FOLDER): Promise<TranscribedFile[]> {
  const folder = join(data, "transcribed");
  const files: TranscribedFile[] = [];
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".opus") && !UNSPACED.test(file))) {
    const path = join(folder, name);
    const [{ tracks }] = await measureChannels({ openAudio: () => openAudio(path) }, {});
    files.push(await alignFile(path, name.split(/[-_]/)[0], tracks));
  }
  return files;
}

async function alignFile(path: string, language: string, tracks: FrameTracks): Promise<TranscribedFile> {
  const { tiers } = await readAnnotation(readFileSync(path.replace(/\w+$/, "TextGrid")), "textgrid");
  const spans = tiers[0].annotations
    .filter(({ label }) => label.trim())
    .map(({ start, end, label }) => ({ start, end, label }));
  // A word keeps the punctuation after it, even where that stands apart.
  const passages = spans.map((span) => ({
    span,
    tokens: (span.label.match(/[\p{L}\p{N}]\S*(\s+[^\p{L}\p{N}\s]+(?!\S))*/gu) ?? []).map((label) => ({
      label,
      kind: "word" as const,
    })),
  }));
  const sentences = alignPassages(tracks, passages).flatMap(({ fits, words }) =>
    fits && words.length > 2 && words.every((word) => word !== undefined) ? [words.map(withVowels)] : [],
  );
  const confidences = sentences.map((words) => mean(confidencesOf(BUILT_IN_MODEL, tracks, words.map(timedWord))));
  const kept = sentences.filter((_, i) => confidences[i] >= quantile(confidences, WORST));
  const hasPunctuation = spans.some(({ label }) => label.includes(","));
  const utterances = kept.flatMap((words) =>
    hasPunctuation ? utteranceOf(words, words) : wordUtterances(words, { minPause: 0.3 }),
  );
  return { path, language, tracks, spans, utterances: utterances as AlignedUtterance[], hasPunctuation };
}
