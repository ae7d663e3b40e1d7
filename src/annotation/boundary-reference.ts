/** People's phrase boundaries, as a label on each word that one follows. */
import type { Reference } from "../common/reference.js";
import { firstIndexWhere, midpointOf, type Span } from "../common/span.js";
import { isPauseLabel } from "./labels.js";
import type { Annotation, Tier } from "./model.js";
import { onWords, type ReferenceSettings, referenceOn, withLabels } from "./reference.js";

/** ToBI's break indices, with its signs of doubt and disfluency. From 3 on, a phrase ends. */
const BREAK_INDEX = /^[0-4][-+p?m]*$/;
const PHRASE_BREAK = /^[34]/;
/** A pitch accent or a boundary tone shows a tier of tones. There a phrase accent or a final boundary tone ends a phrase. */
const TONE = /[HL][*%]/;
const EDGE_TONE = /[HLM](?:-|%)$|^%$/;
/** On a tier with a label for each word, nearly every interval is one word. A phrase is seldom so short. */
const WORD_SHAPED = 0.8;

/** The speaker's last word is left out, since a boundary follows it by definition. */
export function boundariesOn(given: Tier, settings: ReferenceSettings): Reference {
  const { words = [], allLabelled } = settings;
  const tier = withLabels(onWords(given, words), (label) => given.kind === "point" || !isPauseLabel(label));
  const labels = tier.annotations.map(({ label }) => label);
  const hasIndices =
    labels.some((label) => PHRASE_BREAK.test(label)) && labels.every((label) => BREAK_INDEX.test(label));
  const isOnWords = tier.kind === "interval" && isWordShaped(tier.annotations, words);
  const isLast = (unit: Span) => unit.end >= words[words.length - 1].end;

  if (isOnWords && !hasIndices) {
    const marks = referenceOn(given, settings);
    return { ...marks, leavesOut: (unit) => isLast(unit) || Boolean(marks.leavesOut?.(unit)) };
  }
  const pattern =
    hasIndices && (isOnWords || tier.kind === "point")
      ? PHRASE_BREAK
      : labels.some((label) => TONE.test(label))
        ? EDGE_TONE
        : /^/;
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

function isWordShaped(intervals: readonly Annotation[], words: readonly Span[]): boolean {
  const wordsUpTo = (time: number) => firstIndexWhere(words, (word) => midpointOf(word) > time);
  const single = intervals.filter(({ start, end }) => wordsUpTo(end) - wordsUpTo(start) <= 1);
  return single.length > WORD_SHAPED * intervals.length;
}
