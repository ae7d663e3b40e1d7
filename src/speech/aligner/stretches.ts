/** Listens to a timed annotation a few seconds at a time, so that a sample of a long one is cheap. */
import type { Span } from "../../common/span.js";
import { maximum } from "../../common/statistics.js";
import { type AcousticModel, listen, type Sounds, type Spectrogram } from "./acoustic-model.js";
import { decode, fitsAtOnce, type PlacedWord } from "./decode.js";
import { type TimedText, wordsOf } from "./tokens.js";

/** In seconds: the longest stretch of several texts, the longest gap in one, and how much is heard on either side. */
const [LONGEST, LONGEST_GAP, MARGIN] = [6, 2, 0.6];

export interface Stretch extends Span {
  readonly texts: readonly TimedText[];
  /** The texts that begin or end within the margin. They keep the stretch's own from straying. */
  readonly before: readonly TimedText[];
  readonly after: readonly TimedText[];
}

/** How strictly the words keep to their times. */
export interface Prior {
  /** Seconds to add to the times. */
  readonly shift?: number;
  /** Seconds by which a word may stray freely, and the deviation of how much further it strays. */
  readonly slack?: number;
  readonly deviation?: number;
}

export interface Hearing {
  readonly sounds: Sounds;
  /** Each text, shifted, with its words where they are heard. */
  readonly texts: readonly (Span & { readonly words: readonly PlacedWord[] })[];
}

/** `texts` are in time order. */
export function stretchesOf(texts: readonly TimedText[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (let from = 0, to = 1; from < texts.length; from = to++) {
    const { start } = texts[from];
    while (to < texts.length && texts[to].end - start < LONGEST && texts[to].start - texts[to - 1].end < LONGEST_GAP)
      to++;
    const own = texts.slice(from, to);
    const end = maximum(own.map((text) => text.end));
    const before = texts.slice(Math.max(0, from - 4), from).filter((text) => text.start > start - MARGIN);
    const after = texts.slice(to, to + 4).filter((text) => text.end < end + MARGIN);
    stretches.push({ start, end, texts: own, before, after });
  }
  return stretches;
}

/** A stretch that is too long to decode at once, such as a paragraph, has no words. */
export function hearStretch(model: AcousticModel, audio: Spectrogram, stretch: Stretch, prior: Prior): Hearing {
  const { shift = 0, slack = 0, deviation } = prior;
  const moved = ({ start, end }: Span, reach: number) => ({ start: start + shift - reach, end: end + shift + reach });
  const [before, own, after] = [stretch.before, stretch.texts, stretch.after].map((texts) =>
    texts.map((text) => wordsOf(text.tokens, moved(text, slack))),
  );
  const words = [before, own, after].flat(2);
  const span = moved(stretch, MARGIN);
  const isShort = fitsAtOnce(span, words);
  const sounds = listen(model, audio, isShort ? span : { start: 0, end: 0 });
  const placed = isShort ? decode(model, sounds, words, { deviation }).slice(before.flat().length) : [];
  return {
    sounds,
    texts: stretch.texts.map((text, i) => ({ ...moved(text, 0), words: placed.splice(0, own[i].length) })),
  };
}
