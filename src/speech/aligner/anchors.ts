/**
 * Aligns text and sound of any length in linear time. A window moves through the sound, and keeps the run of words that is
 * plainly heard in it. What lies between two such anchors is aligned on its own.
 */
import { type AcousticModel, type Sounds, STEP, stepsOf } from "./acoustic-model.js";
import type { Word } from "./chain.js";
import { decode, type PlacedWord } from "./decode.js";
import { surplusOf } from "./evidence.js";

/** Steps times letters: what is decoded at once. */
const MOST_CELLS = 250_000;
/** In steps. The words in a window's last second may be cut off. */
const [WINDOW, WINDOW_TAIL] = [500, 50];
/** More letters than anybody says in a window. */
const WINDOW_LETTERS = 280;
/** How many windows' worth of text is searched when the next words are not heard: about half an hour's. */
const REACH = 150;
/** The surplus of evidence that makes an anchor of the next words, and of words further on. */
const ANCHOR = { near: 25, far: 80 };

interface Anchor {
  /** The index of its first word. */
  readonly first: number;
  readonly words: readonly PlacedWord[];
}

/** One entry a word: undefined where the text has no sound to go with it. */
export function placeWords(model: AcousticModel, sounds: Sounds, words: readonly Word[]): (PlacedWord | undefined)[] {
  const placed: (PlacedWord | undefined)[] = [];
  const stepAt = (time: number) => Math.round((time - sounds.start) / STEP);
  let anchored = 0;
  const areFew = (to: number, last: number) =>
    (to - anchored + 1) * wordsHolding(words, placed.length, last).letters <= MOST_CELLS;
  const fillUpTo = (to: number, last: number) => {
    if (last > placed.length && to > anchored && areFew(to, last)) {
      placed.push(...decode(model, stepsOf(sounds, anchored, to), words.slice(placed.length, last)).words);
    }
    while (placed.length < last) placed.push(undefined);
  };

  for (
    let from = 0, misses = 0;
    from < sounds.count && placed.length < words.length && !areFew(sounds.count, words.length);
  ) {
    const window = stepsOf(sounds, from, Math.min(from + WINDOW, sounds.count));
    // Untranscribed speech may go on for long, so the wide search is not made in every window.
    const anchor = findAnchor(model, window, words, placed.length, misses < 2 || misses % 8 === 0 ? REACH : 1);
    misses = anchor ? 0 : misses + 1;
    if (anchor) {
      fillUpTo(stepAt(anchor.words[0].start), anchor.first);
      placed.push(...anchor.words);
      anchored = stepAt(anchor.words[anchor.words.length - 1].end);
    }
    from = anchor ? anchored : from + WINDOW - 2 * WINDOW_TAIL;
  }
  fillUpTo(sounds.count, words.length);
  return placed;
}

/** The words from `first` on, up to `last` or to as many letters as could ever be decoded at once. */
function wordsHolding(words: readonly Word[], first: number, last: number, most = MOST_CELLS / WINDOW_TAIL) {
  let [letters, next] = [1, first];
  while (next < last && letters < most) letters += words[next++].letters.length + 1;
  return { letters: next < last ? Infinity : letters, next };
}

function findAnchor(
  model: AcousticModel,
  window: Sounds,
  words: readonly Word[],
  next: number,
  reach: number,
): Anchor | undefined {
  const latest = window.start + (WINDOW - WINDOW_TAIL) * STEP;
  for (let first = next, tries = 0; first < words.length && tries < reach; tries++) {
    const last = wordsHolding(words, first, words.length, WINDOW_LETTERS).next;
    const decoded = decode(model, window, words.slice(first, last), { openStart: tries > 0, openEnd: true }).words;
    const { from, to, surplus } = bestRun(decoded.filter(({ end }) => end < latest).map(surplusOf));
    if (surplus > (tries > 0 ? ANCHOR.far : ANCHOR.near))
      return { first: first + from, words: decoded.slice(from, to) };
    if (tries > 0) first = Math.ceil((first + last) / 2);
  }
  return undefined;
}

/** The run of values with the largest sum. */
function bestRun(values: readonly number[]) {
  let best = { from: 0, to: 0, surplus: 0 };
  let [from, surplus] = [0, 0];
  values.forEach((value, i) => {
    surplus += value;
    if (surplus <= 0) [from, surplus] = [i + 1, 0];
    if (surplus > best.surplus) best = { from, to: i + 1, surplus };
  });
  return best;
}
