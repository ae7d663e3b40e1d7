import type { Span } from "../../common/span.js";
import { type AcousticModel, listen, type Spectrogram } from "./acoustic-model.js";
import { findAnchors } from "./anchors.js";
import type { Word } from "./chain.js";
import { decode, fitsAtOnce, type PlacedWord } from "./decode.js";

/** How often a stretch is searched for anchors: once in all, and again between those that were found. */
const SEARCHES = 2;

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
  return [...anchors, { start: span.end, from: words.length, words: [] }].flatMap((anchor, i) => {
    const between = { start: anchors[i - 1]?.end ?? span.start, end: anchor.start };
    const own = words.slice(anchors[i - 1]?.to ?? 0, anchor.from);
    return [...placeWords(model, audio, between, own, searches - 1), ...anchor.words];
  });
}
