/** Lays text of any length over sound of any length. */
import type { Span } from "../../common/span.js";
import { argMax } from "../../common/statistics.js";
import { type AcousticModel, listen, type Spectrogram } from "./acoustic-model.js";
import { type Anchor, findAnchors } from "./anchors.js";
import type { Word } from "./chain.js";
import { decode, fitsAtOnce, type PlacedWord } from "./decode.js";
import { surplusOf } from "./evidence.js";

/** How often a stretch is searched for anchors: once in all, and again between those that were found. */
const SEARCHES = 2;

type Run = Omit<Anchor, "surplus">;

/**
 * One entry a word: undefined where the text has no sound to go with it. What is too long to decode at once is held by
 * anchors, and what lies between two of them is placed in the same way.
 */
export function placeWords(
  model: AcousticModel,
  audio: Spectrogram,
  span: Span,
  words: readonly Word[],
  searches = SEARCHES,
): (PlacedWord | undefined)[] {
  if (words.length > 0 && fitsAtOnce(span, words)) return decode(model, listen(model, audio, span), words);
  const anchors = searches > 0 ? findAnchors(model, audio, span, words) : [];
  if (anchors.length === 0) return words.map(() => undefined);

  const between = (runs: readonly Run[], i: number) => ({
    span: { start: runs[i - 1]?.end ?? span.start, end: runs[i]?.start ?? span.end },
    words: words.slice(runs[i - 1]?.to ?? 0, runs[i]?.from ?? words.length),
  });
  // An anchor's outer words are its least sure, so where possible all but one are decoded again, with both ends known.
  const pivots = anchors.map(pivotOf);
  const isBridged = (i: number) => fitsAtOnce(between(pivots, i).span, between(pivots, i).words);
  const kept = anchors.map((anchor, i) =>
    partOf(anchor, (isBridged(i) ? pivots[i] : anchor).from, (isBridged(i + 1) ? pivots[i] : anchor).to),
  );
  return [...kept, undefined].flatMap((run, i) => {
    const gap = between(kept, i);
    return [...placeWords(model, audio, gap.span, gap.words, searches - 1), ...(run?.words ?? [])];
  });
}

/** The surest word in the middle third. */
function pivotOf(anchor: Anchor): Run {
  const third = Math.floor(anchor.words.length / 3);
  const at = anchor.from + third + argMax(anchor.words.slice(third, anchor.words.length - third).map(surplusOf));
  return partOf(anchor, at, at + 1);
}

function partOf(anchor: Anchor, from: number, to: number): Run {
  const words = anchor.words.slice(from - anchor.from, to - anchor.from);
  return { start: words[0].start, end: words[words.length - 1].end, from, to, words };
}
