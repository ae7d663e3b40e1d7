/** A result's text in lines, each word with the label that its tier holds. */
import type { AnnotationDocument, Speaker } from "../annotation/model.js";
import { readReference } from "../annotation/reference.js";
import { findSpeakers, newTierName } from "../annotation/speakers.js";
import { overlapping } from "../annotation/tier-content.js";
import { InputError } from "../common/errors.js";
import { type Interval, itemsBetween, type Level, midpointOf, type Span } from "../common/span.js";
import { RECORDING_OPTIONS } from "../detection/options.js";
import { DEFAULT_TIER_NAME } from "../detection/outputs.js";
import { wordUtterances } from "../speech/utterances.js";
import type { ExportOptions } from "./options.js";

interface MarkedWord extends Interval {
  readonly level: Level;
  /** The punctuation, remarks and spaces around it. */
  readonly before: string;
  readonly after: string;
}

export interface Line extends Span {
  /** Absent when there is only one. */
  readonly speaker?: string;
  readonly words: readonly MarkedWord[];
}

/** All speakers' lines in time order. `transcript` is a plain one, which has the punctuation that a word tier lacks. */
export function linesOf(document: AnnotationDocument, options: ExportOptions, transcript?: AnnotationDocument): Line[] {
  const speakers = findSpeakers(document, options);
  const passages = transcript ? findSpeakers(transcript) : [];
  const lines = speakers.flatMap((speaker, index) => {
    const spoken = speaker.words ?? untimedWordsOf(speaker);
    if (spoken.length === 0) return [];
    const base = options.outputTier ?? DEFAULT_TIER_NAME;
    const affixed = newTierName(speaker, base, speakers);
    // ELAN's recognizer is not told the speaker, so its tier has no affix.
    const name = document.tiers.some((tier) => tier.name === affixed) ? affixed : base;
    const { levelOf } = readReference(document, name, speaker, { isOwn: true });
    const words = spoken.map((word) => ({ ...word, level: levelOf(word), before: "", after: " " }));
    const sentences = speaker.utterances ?? speaker.sentences ?? timedLines(passages[index], words);
    const minPause = options.minPause ?? RECORDING_OPTIONS.minPause.default;
    // As for a focus, a short utterance stays apart: it would keep a subtitle on through the pause.
    return wordUtterances(withSentenceText(words, sentences), { annotated: sentences, minPause, focus: true }).map(
      (line): Line => ({
        ...spanOfLine(line, speaker),
        words: line.words as MarkedWord[],
        speaker: speakers.length > 1 ? speaker.name || speaker.tier.name : undefined,
      }),
    );
  });
  if (lines.length > 0) return lines.sort((a, b) => a.start - b.start);
  throw new InputError("It has no timed words to mark. Run 3pro detect on it with a transcript first.");
}

/** The user's own words without real times, which still say in which sentence each lies. */
function untimedWordsOf({ passages = [] }: Speaker): Interval[] {
  return passages.flatMap(({ tokens }) =>
    tokens.flatMap(({ annotation, label, kind }) =>
      annotation && (kind === "word" || kind === "filler") ? { ...annotation, label } : [],
    ),
  );
}

/** Made-up word times would end a subtitle too early. */
function spanOfLine(line: Span, { words, utterances = [] }: Speaker): Span {
  const { start, end } = (words ? undefined : overlapping(utterances, line)[0]) ?? line;
  return { start, end };
}

/** A plain transcript's lines with the times of their words. None when the words are no longer just those. */
function timedLines(speaker: Speaker | undefined, words: readonly Interval[]): Interval[] {
  let next = 0;
  const lines = (speaker?.passages ?? []).flatMap(({ annotation: { label }, tokens }) => {
    const first = next;
    for (const token of tokens) if (token.label === words[next]?.label) next++;
    return next > first ? { start: words[first].start, end: words[next - 1].end, label } : [];
  });
  return next === words.length ? lines : [];
}

/** Each sentence that spells out its words lends them its text. One that got no words is kept whole, and unmarked. */
function withSentenceText(words: readonly MarkedWord[], sentences: readonly Interval[]): MarkedWord[] {
  const spelled = new Map<MarkedWord, MarkedWord>();
  const wordless: MarkedWord[] = [];
  for (const sentence of sentences) {
    const inside = itemsBetween(words, midpointOf, sentence.start, sentence.end);
    if (inside.length === 0 && sentence.label.trim()) wordless.push({ ...sentence, level: 0, before: "", after: " " });
    for (const [i, word] of spelledAs(sentence.label, inside).entries()) spelled.set(inside[i], word);
  }
  // A tier that only numbers the utterances spells out nothing.
  const all = [...words.map((word) => spelled.get(word) ?? word), ...(spelled.size > 0 ? wordless : [])];
  return all.sort((a, b) => a.start - b.start);
}

/** The words as `text` has them, in its letter case and with all that lies between. None when it lacks one. */
function spelledAs(text: string, words: readonly MarkedWord[]): MarkedWord[] {
  const found: Span[] = [];
  for (const { label } of words) {
    const start = indexOfWord(text, label.trim(), found.at(-1)?.end ?? 0);
    if (start < 0) return [];
    found.push({ start, end: start + label.trim().length });
  }
  // An opening quotation mark goes with the word after it.
  const cuts = found.map(({ start }, i) => {
    const gap = i > 0 ? text.slice(found[i - 1].end, start) : "";
    return i > 0 ? start - (/(?<=\s)\S*$/.exec(gap)?.[0].length ?? 0) : 0;
  });
  return words.map((word, i) => ({
    ...word,
    before: text.slice(cuts[i], found[i].start),
    label: text.slice(found[i].start, found[i].end),
    after: i + 1 < words.length ? text.slice(found[i].end, cuts[i + 1]) : `${text.slice(found[i].end)} `,
  }));
}

/** In any letter case, and not inside another word, as "a" is in "[laughs]". Scripts without spaces have no case. */
function indexOfWord(text: string, word: string, from: number): number {
  const isInsideWord = (at: number) => /^\p{LC}{2}$/u.test(text.slice(at - 1, at + 1));
  const wanted = word.toLowerCase();
  for (let at = from; at + word.length <= text.length; at++) {
    const isWord = text.slice(at, at + word.length).toLowerCase() === wanted;
    if (isWord && !isInsideWord(at) && !isInsideWord(at + word.length)) return at;
  }
  return -1;
}
