/**
 * Finds runs of words that are plainly heard, in text and sound of any length and in linear time. A window moves through
 * the sound, and expects the text to go on where the last run ended. Where it does not, the text ahead is searched.
 */
import type { Span } from "../../common/span.js";
import { argMax, sum } from "../../common/statistics.js";
import {
  type AcousticModel,
  FILLER_ODDS,
  listen,
  oddsAt,
  PAUSE_ODDS,
  type Sounds,
  type Spectrogram,
  STEP,
} from "./acoustic-model.js";
import type { Word } from "./chain.js";
import { decode, type PlacedWord, sizeOf } from "./decode.js";
import { murkOf, surplusOf } from "./evidence.js";

/** In seconds. The words in a window's tail are decoded, but not believed. */
const [WINDOW, TAIL] = [10, 2];
/** More letters than anybody says in a window. */
const WINDOW_LETTERS = 280;
/** How many pieces of text, each half a window on, are searched: about a minute's, and a quarter of an hour's. */
const REACH = { near: 5, wide: 100 };
/** The least surplus of an anchor where the text was expected, in clean speech and in a bad room, and elsewhere. */
const LEAST_SURPLUS = { clean: 70, murky: 25, elsewhere: 120 };
/** A later piece of text must be this much better than an earlier one. */
const BETTER = 1.2;
/** The cost of each step of speech that a run passes over. */
const PASSING_OVER = 0.5;
/** A run that holds this share of a window's speech fills it. */
const FULL = 0.55;
/** In steps. */
const LEAST_SPEECH = 10;

export interface Anchor extends Span {
  /** The indices of its first word, and of the word after its last. */
  readonly from: number;
  readonly to: number;
  readonly words: readonly PlacedWord[];
  readonly surplus: number;
}

/** In the order of both the sound and the text. */
export function findAnchors(model: AcousticModel, audio: Spectrogram, span: Span, words: readonly Word[]): Anchor[] {
  const anchors: Anchor[] = [];
  // The ends of the last anchor that filled its window, and of the last that was the third such on end.
  let [likely, sure] = [0, 0];
  let [streak, doubts] = [0, 0];
  for (let start = span.start; start < span.end && sure < words.length; ) {
    const window = listen(model, audio, { start, end: Math.min(start + WINDOW, span.end) });
    const speech = speechDuring(window, { start, end: start + WINDOW - TAIL });
    let anchor: Anchor | undefined;
    if (speech >= LEAST_SPEECH) {
      const isFull = () => sum(anchor?.words.map(({ steps }) => steps) ?? []) >= FULL * speech;
      anchor = anchorIn(model, window, words, anchors.at(-1)?.to ?? 0, false);
      [streak, doubts] = isFull() ? [streak + 1, 0] : [0, doubts + 1];
      // Untranscribed speech may go on for long, so the wide search is not made in every window.
      const isWide = doubts === 2 || doubts % 6 === 4;
      let from = isWide ? sure : likely;
      for (let tries = isWide ? REACH.wide : REACH.near; tries > 0 && from < words.length && !isFull(); tries--) {
        const found = anchorIn(model, window, words, from, true);
        if (found && found.surplus > BETTER * (anchor?.surplus ?? 0)) anchor = found;
        from = indexAfter(words, from, WINDOW_LETTERS / 2);
      }
      if (anchor) anchors.push(anchor);
      if (anchor && isFull()) likely = anchor.to;
      if (streak >= 3) sure = likely;
    }
    start = anchor ? anchor.end : start + WINDOW - 2 * TAIL;
  }
  return bestSequence(anchors);
}

function indexAfter(words: readonly Word[], from: number, letters: number): number {
  let to = from;
  for (let count = 0; to < words.length && count < letters; to++) count += sizeOf(words[to]);
  return to;
}

/** The best run among the words from `first` on. With `openStart`, those before it need not be heard or missed. */
function anchorIn(
  model: AcousticModel,
  window: Sounds,
  words: readonly Word[],
  first: number,
  openStart: boolean,
): Anchor | undefined {
  const piece = words.slice(first, indexAfter(words, first, WINDOW_LETTERS));
  const placed = decode(model, window, piece, { openStart, openEnd: true }).filter(
    ({ end }) => end < window.start + WINDOW - TAIL,
  );
  let best = { from: 0, to: 0, surplus: 0 };
  let [from, surplus] = [0, 0];
  for (const [i, word] of placed.entries()) {
    // A wrong text picks likely sounds here and there, and passes over the speech between.
    if (i > from) surplus -= PASSING_OVER * speechDuring(window, { start: placed[i - 1].end, end: word.start });
    if (surplus <= 0) [from, surplus] = [i, 0];
    surplus += surplusOf(word);
    if (surplus > best.surplus) best = { from, to: i + 1, surplus };
  }
  const run = placed.slice(best.from, best.to);
  const { clean, murky, elsewhere } = LEAST_SURPLUS;
  if (best.surplus < (openStart ? elsewhere : clean + (murky - clean) * Math.min(1, murkOf(run)))) return undefined;
  const { start } = run[0];
  return {
    start,
    end: run[run.length - 1].end,
    from: first + best.from,
    to: first + best.to,
    words: run,
    surplus: best.surplus,
  };
}

/** In steps, without the fillers. */
function speechDuring(sounds: Sounds, { start, end }: Span): number {
  let count = 0;
  const last = Math.min(sounds.count, Math.floor((end - sounds.start) / STEP));
  for (let step = Math.max(0, Math.ceil((start - sounds.start) / STEP)); step < last; step++) {
    if (oddsAt(sounds, step, PAUSE_ODDS) < 0 && oddsAt(sounds, step, FILLER_ODDS) === 0) count++;
  }
  return count;
}

/** People repeat themselves, so some anchors are false. Of those that keep the text's order, these have most surplus. */
function bestSequence(anchors: readonly Anchor[]): Anchor[] {
  const totals: number[] = [];
  const previous = anchors.map((anchor, i) => {
    let best = -1;
    for (let j = 0; j < i; j++) if (anchors[j].to <= anchor.from && (best < 0 || totals[j] > totals[best])) best = j;
    totals.push(anchor.surplus + (totals[best] ?? 0));
    return best;
  });
  const sequence: Anchor[] = [];
  for (let i = anchors.length > 0 ? argMax(totals) : -1; i >= 0; i = previous[i]) sequence.push(anchors[i]);
  return sequence.reverse();
}
