/** The speech that the aligner is fitted to and measured on. docs/aligner.md credits it. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readAnnotation } from "../../src/annotation/document.js";
import { tokenise } from "../../src/annotation/tokens.js";
import { openAudio } from "../../src/audio/open.js";
import type { Interval, Span } from "../../src/common/span.js";
import { splitWhere } from "../../src/common/split-where.js";
import { measureChannels } from "../../src/detection/measure.js";
import type { FrameTracks } from "../../src/signal/tracks.js";
import type { Token } from "../../src/speech/aligner/tokens.js";

/** In seconds: a longer recording of timed words is cut in the middle of each such pause. */
const [LONGEST, PAUSE] = [15, 0.6];

export interface Sentence {
  /** The folder of a set with timed words, or the file of one without. */
  readonly set: string;
  readonly language: string;
  readonly path: string;
  readonly audio: FrameTracks;
  readonly span: Span;
  readonly tokens: readonly Token[];
  /** One for each token, where the set has word times. */
  readonly words?: readonly Interval[];
}

/** The recordings of a folder have TextGrids with a tier `words` or `sentences`. */
export async function sentencesIn(folder: string, pattern = /./): Promise<Sentence[]> {
  const sentences: Sentence[] = [];
  for (const file of readdirSync(folder).filter((name) => /\.(wav|opus)$/.test(name) && pattern.test(name))) {
    const { tiers } = await readAnnotation(readFileSync(join(folder, file.replace(/\w+$/, "TextGrid"))), "textgrid");
    const [{ name, annotations }] = tiers.filter(({ name }) => name === "words" || name === "sentences");
    const [{ tracks: audio }] = await measureChannels({ openAudio: () => openAudio(join(folder, file)) }, {});
    const set = name === "words" ? basename(folder) : file;
    const source = { path: join(folder, file), set, language: set.replace(/^focus/, "en").split(/[-_]/)[0], audio };
    const spoken = annotations.filter(({ label }) => tokenise(label).some(({ kind }) => kind !== "noise"));
    const parts =
      name === "words" ? partsOf(spoken, audio) : spoken.map((span) => ({ span, tokens: tokenise(span.label) }));
    sentences.push(...parts.map((part) => ({ ...source, ...part })));
  }
  return sentences;
}

function partsOf(words: readonly Interval[], audio: Span) {
  const runs = splitWhere(words, (word, next) => audio.end > LONGEST && next.start - word.end > PAUSE);
  return runs.map((run, i) => ({
    span: {
      start: i > 0 ? run[0].start - PAUSE / 2 : audio.start,
      end: i + 1 < runs.length ? run[run.length - 1].end + PAUSE / 2 : audio.end,
    },
    tokens: run.map(({ label }): Token => ({ label, kind: tokenise(label)[0].kind === "filler" ? "filler" : "word" })),
    words: run,
  }));
}
