/** People's phrase boundaries, as a label on each word that one follows. */
import type { Reference } from "../common/reference.js";
import { firstIndexWhere, midpointOf, type Span } from "../common/span.js";
import { isPauseLabel } from "./labels.js";
import type { Annotation, Tier } from "./model.js";
import { onWords, type ReferenceSettings, referenceOn, withLabels } from "./reference.js";

/** ToBI's break indices, with its signs of doubt and disfluency. From 3 on, a phrase ends. */
const BREAK_INDEX = /^[0-4][-+p?m]*$/;
const PHRASE_BREAK = /^[34]/;
/** These show a tier of tones, where only a phrase accent, a final boundary tone or PoLaR's bracket ends a phrase. */
const TONE = /[HL][*%]|^\]+$/;
const EDGE_TONE = /[HLM](?:-|%)$|^(?:%|\]+)$/;
const ANY_LABEL = /^/;
/** On a tier with a label for each word, nearly every interval is one word. A phrase is seldom so short. */
const WORD_SHAPED = 0.8;

/** The speaker's last word is left out, since a boundary follows it by definition. */
export function boundariesOn(given: Tier, settings: ReferenceSettings): Reference {
  const { words = [], allLabelled } = settings;
  const tier = withLabels(onWords(given, words), (label) => given.kind === "point" || !isPauseLabel(label));
  const isOnWords = tier.kind === "interval" && isWordShaped(tier.annotations, words);
  const pattern = endingPattern(tier, isOnWords, words.length);
  const isLast = (unit: Span) => unit.end >= words[words.length - 1].end;

  if (isOnWords && pattern === ANY_LABEL) {
    const marks = referenceOn(given, settings);
    return { ...marks, leavesOut: (unit) => isLast(unit) || Boolean(marks.leavesOut?.(unit)) };
  }
  const wordBefore = (time: number) => firstIndexWhere(words, (word) => midpointOf(word) > time) - 1;
  const ending = new Set(tier.annotations.filter(({ label }) => pattern.test(label)).map(({ end }) => wordBefore(end)));
  const [first, last] = [tier.annotations[0], tier.annotations.at(-1)];
  const isInStretch = ({ start, end }: Span) =>
    last !== undefined && start < last.end && wordBefore(end) >= wordBefore(midpointOf(first));
  return {
    levelOf: (unit) => (ending.has(wordBefore(unit.end)) ? 2 : 0),
    leavesOut: isLast,
    covers: allLabelled ? () => true : isInStretch,
  };
}

/** The labels that end a phrase. */
function endingPattern({ kind, annotations }: Tier, isOnWords: boolean, wordCount: number): RegExp {
  const indices = annotations.filter(({ label }) => BREAK_INDEX.test(label));
  // Without a 3 or a 4 they may be ones and zeros, but nobody puts such a point after every word.
  const areIndices = indices.some(({ label }) => PHRASE_BREAK.test(label))
    ? isOnWords || kind === "point"
    : kind === "point" && indices.length >= wordCount - 1;
  if (areIndices && 2 * indices.length > annotations.length) return PHRASE_BREAK;
  return annotations.some(({ label }) => TONE.test(label)) ? EDGE_TONE : ANY_LABEL;
}

function isWordShaped(intervals: readonly Annotation[], words: readonly Span[]): boolean {
  const wordsUpTo = (time: number) => firstIndexWhere(words, (word) => midpointOf(word) > time);
  const single = intervals.filter(({ start, end }) => wordsUpTo(end) - wordsUpTo(start) <= 1);
  return words.length > 1 && single.length > WORD_SHAPED * intervals.length;
}
