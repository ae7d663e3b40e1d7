/** What a tier's labels and times say about its content, whatever its name. */
import { sampleOf } from "../common/sample.js";
import { durationOf, firstIndexWhere, type Interval, overlapOf, type Span } from "../common/span.js";
import { GESTURE, isMark, NOISE, SILENCE, vocabularyOf } from "./labels.js";
import { isSpoken, segmentWords, UNSPACED } from "./tokens.js";

/** Seconds within which two boundaries count as one. */
const SAME_BOUNDARY = 0.021;
/** Seconds. Speech recognisers leave gaps like this between the words of a sentence. */
const SHORT_GAP = 0.12;
/** Japanese writes particles and endings in hiragana, and many word tiers keep them with their word. */
const HIRAGANA = /^[\u3040-\u309f]+$/;

function shareOf<T>(items: readonly T[], passes: (item: T, index: number) => boolean): number {
  return items.length === 0 ? 0 : items.filter(passes).length / items.length;
}

/** Enough of a label to tell a word from a sentence. */
function wordCountOf(label: string): number {
  const text = label.trim().slice(0, 200);
  if (UNSPACED.test(text))
    return segmentWords(text).filter(({ segment }, i) => i === 0 || !HIRAGANA.test(segment)).length;
  const spaced = text.split(/\s+/);
  return spaced.length === 1 ? 1 : spaced.filter((word) => isSpoken(word)).length;
}

/** Whether an interval holds a sentence. A few short words said in one go, such as "in the", pass as a word. */
export function isSentence(interval: Interval): boolean {
  const duration = durationOf(interval);
  return duration > 1 && (duration > 5 || wordCountOf(interval.label) >= (duration > 2 ? 3 : 4));
}

/** Whether a tier that is said to hold words holds sentences instead. */
export function holdsSentences(spoken: readonly Interval[]): boolean {
  const sample = sampleOf(spoken);
  const isPhrase = (interval: Interval) => durationOf(interval) > 0.7 && wordCountOf(interval.label) >= 3;
  return shareOf(sample, isSentence) > 0.3 || shareOf(sample, isPhrase) > 0.6;
}

/** Whether most intervals hold more than one word, which on a tier not named for words makes them sentences. */
export function holdsPhrases(spoken: readonly Interval[]): boolean {
  return shareOf(sampleOf(spoken), (interval) => durationOf(interval) > 0.4 && wordCountOf(interval.label) > 1) > 0.5;
}

/** Whether the labels are ratings or prominence marks, as on `gold-syllables`. Spoken digits go beyond 3. */
export function holdsJudgements(labelled: readonly Interval[]): boolean {
  return sampleOf(labelled).every(({ label }) => isMark(label) && !/^\s*(?:[4-9]|\d{2,})\s*$/.test(label));
}

/** Whether the labels only number the intervals or give their lengths: `12`, `story.012`, `350 ms`. */
export function holdsNumbers(labelled: readonly Interval[]): boolean {
  const sample = sampleOf(labelled);
  if (sample.some(({ label }) => /^[A-Za-z ,.']+$/.test(label))) return false;
  const stems = new Set(sample.map(({ label }) => label.replace(/[\p{Nd}\p{P}\s]/gu, "")));
  const isNumbered = ({ label }: Interval) =>
    /\p{Nd}/u.test(label) && label.trim().split(/\s+/).length <= Math.min(2, sample.length);
  return shareOf(sample, isNumbered) > 0.9 && stems.size <= Math.max(1, sample.length / 4);
}

/** Whether the labels name pauses, noises or gestures, or come from some other short list. */
function holdsCategories(labelled: readonly Interval[]): boolean {
  const sample = sampleOf(labelled);
  if (shareOf(sample, ({ label }) => wordCountOf(label) > 2) > 0.25) return false;
  const { size } = vocabularyOf(sample);
  if (sample.length > 1 && (size === 1 || size <= Math.min(sample.length / 3, 7))) return true;
  return shareOf(sample, ({ label }) => [SILENCE, NOISE, GESTURE].some((events) => events.test(label))) > 0.6;
}

/** What the spoken intervals of a tier with an uninformative name plainly are. */
export function guessContent(spoken: readonly Interval[]): "words" | "sentences" | undefined {
  const sample = sampleOf(spoken);
  if (shareOf(sample, ({ label }) => isMark(label)) > 0.5 || holdsNumbers(sample) || holdsCategories(sample)) {
    return undefined;
  }
  const typicalDuration = typicalDurationOf(sample);
  if (shareOf(sample, ({ label }) => wordCountOf(label) > 1) > 0.25) {
    return typicalDuration > 0.3 || sample.some(isSentence) ? "sentences" : undefined;
  }
  // Phones and codes have short labels.
  if (shareOf(sample, ({ label }) => letterCountOf(label) <= 2) > 0.75 || typicalDuration < 0.1) return undefined;
  return typicalDuration < 1 && sample.length >= 2 ? "words" : "sentences";
}

export function typicalDurationOf(spans: readonly Span[]): number {
  const sample = sampleOf(spans);
  return sample.map(durationOf).sort((a, b) => a - b)[sample.length >> 1];
}

/** Without stress digits, length marks and diacritics, X-SAMPA's too. A Chinese character counts as a syllable's three letters. */
function letterCountOf(label: string): number {
  return label.replace(/[\d\s:ːˈˌʰʲʷ]|[\u0300-\u036f]|_\w\b/g, "").length * (UNSPACED.test(label) ? 3 : 1);
}

/** Whether intervals mostly follow each other without a gap, as words do and one-word utterances do not. */
export function areRunTogether(intervals: readonly Span[]): boolean {
  return shareOf(intervals, ({ end }, i) => intervals[i + 1]?.start - end < SHORT_GAP) >= 0.3;
}

/**
 * Whether words got their times by cutting each sentence into equal parts, as in a TextGrid exported from ELAN. One
 * length throughout is no sign of that: synthetic speech has it.
 */
export function areEvenlyDivided(words: readonly Span[]): boolean {
  const continues = words.map((word, i) => i > 0 && isNextPart(words[i - 1], word)).concat(false);
  const even = words.filter((_, i) => continues[i] || continues[i + 1]);
  const lengths = sampleOf(even).map(durationOf);
  return even.length >= 8 && even.length > 0.9 * words.length && Math.max(...lengths) - Math.min(...lengths) > 0.01;
}

function isNextPart(before: Span, word: Span): boolean {
  return before.end === word.start && Math.abs(durationOf(before) - durationOf(word)) < 0.0015;
}

/** The share of `spans` that start and end on boundaries of `others`, which are in time order. */
export function sharedBoundaries(spans: readonly Span[], others: readonly Span[]): number {
  const isAmong = (time: number, side: "start" | "end") =>
    others[firstIndexWhere(others, (other) => other[side] > time - SAME_BOUNDARY)]?.[side] < time + SAME_BOUNDARY;
  return shareOf(sampleOf(spans), ({ start, end }) => isAmong(start, "start") && isAmong(end, "end"));
}

/** The share of `spans` during which `others`, which are in time order, fill most of the time. */
export function coveredShare(spans: readonly Span[], others: readonly Span[]): number {
  return shareOf(sampleOf(spans), (span) => {
    const covered = overlapping(others, span).reduce((sum, other) => sum + overlapOf(span, other), 0);
    return covered > durationOf(span) / 2;
  });
}

/** The spans of a tier that reach into `span`. */
export function overlapping<T extends Span>(sorted: readonly T[], span: Span): T[] {
  return sorted.slice(
    firstIndexWhere(sorted, (other) => other.end > span.start),
    firstIndexWhere(sorted, (other) => other.start >= span.end),
  );
}
