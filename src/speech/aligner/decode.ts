/** Lays some words over some seconds of sound, by the forward-backward algorithm. */
import { durationOf, type Span } from "../../common/span.js";
import { sum } from "../../common/statistics.js";
import { exp2, minus, times } from "../../signal/arithmetic.js";
import { columnOf, newSteps, ONE, runNetwork } from "../../signal/network.js";
import { kernels, newCurve, withCurves, zeroPadded } from "../../signal/workspace.js";
import {
  type AcousticModel,
  CLARITY,
  ONSET_ODDS,
  oddsAt,
  PAUSE_ODDS,
  type Sounds,
  STEP,
  WIDTH,
} from "./acoustic-model.js";
import { ACOUSTIC_SCALE, chainOf, type Word } from "./chain.js";
import { UNREADABLE } from "./letters.js";

/** Time and memory grow with the product of steps and letters. */
const MOST_CELLS = 250_000;
const MOST_LETTERS = 2000;
/** A word begins at about one step in twenty. */
const ONSET = { usualOdds: -3, scale: 0.6 };
/** An edge is the mean of the middle half of its distribution: finer than a step, and deaf to outliers. */
const TRIM = 0.25;
/** Higher odds of a pause count against a word. Lower ones are common in a reverberant room. */
const SURE_PAUSE = 3;

export interface Freedom {
  /** The sound may begin at any word, or end before the words do. */
  readonly openStart?: boolean;
  readonly openEnd?: boolean;
  /** In seconds: the standard deviation of how far a word strays from the span that it lies `within`. */
  readonly deviation?: number;
  /** The sound holds no speech but the words. */
  readonly verbatim?: boolean;
  /** Each word fills its span, so that pauses lie only between the spans. */
  readonly filled?: boolean;
}

export interface PlacedWord extends Span {
  readonly word: Word;
  /** In seconds: where each letter's first and second state begin, and last where the word ends. */
  readonly edges: readonly number[];
  /** The log of how much likelier its sound is for its letters than for any speech. */
  readonly evidence: number;
  /** The evidence that the right word would be expected to have in so clear a sound. */
  readonly expected: number;
  /** How many steps those two rest on: none in a filler, or in digits. */
  readonly steps: number;
}

/** A word counts with the gap after it. */
export function sizeOf({ letters }: Word): number {
  return letters.length + 1;
}

export function fitsAtOnce(span: Span, words: readonly Word[]): boolean {
  const size = 1 + sum(words.map(sizeOf));
  return size <= MOST_LETTERS && (size + 30) * (durationOf(span) / STEP) <= MOST_CELLS;
}

export function decode(
  model: AcousticModel,
  sounds: Sounds,
  words: readonly Word[],
  freedom: Freedom = {},
): PlacedWord[] {
  return withCurves(() => {
    const { transitions, scorer } = chainOf(model, words, sounds.count, freedom);
    const [steps, units, states] = [sounds.count, 1 + sum(words.map(sizeOf)), scorer.scales.length];
    const vectors = newSteps(steps, WIDTH);
    vectors.set(sounds.vectors);
    const scores = runNetwork([scorer], vectors);

    const [from, to] = windowsOf(words, sounds, states, freedom);
    const likelihoods = newCurve((steps + 1) * states).fill(0, steps * states).byteOffset;
    // A cost that grows with each step of straying adds up to a Gaussian's.
    const slope = Math.LOG2E * (STEP / (freedom.deviation ?? STEP / 2)) ** 2;
    kernels.likelihoodsOf(likelihoods, scores.byteOffset, steps, states, Math.LOG2E / ONE, from, to, slope);

    const alphas = newCurve(4 * (steps + 1) * units).byteOffset;
    const scales = newCurve(2 * (steps + 1)).byteOffset;
    const trellis = [
      alphas,
      scales,
      likelihoods,
      4 * states,
      steps,
      transitions.byteOffset,
      units,
      onsetsOf(vectors),
    ] as const;
    const isOpenEnded = Number(freedom.openEnd ?? false);
    kernels.forward(...trellis, Number(freedom.openStart ?? false));
    const room = newCurve(4 * units);
    kernels.backward(room.byteOffset, ...trellis, isOpenEnded, TRIM, newCurve(4 * units).byteOffset);
    return placed(words, new Float64Array(room.buffer, room.byteOffset, 2 * units), scores, sounds);
  });
}

/** The addresses of each state's first and last step. */
function windowsOf(words: readonly Word[], sounds: Sounds, states: number, { filled }: Freedom): [number, number] {
  const [from, to] = [newCurve(states).fill(0), newCurve(states).fill(sounds.count)];
  let state = 2;
  for (const { letters, within } of words) {
    const gap = state + 2 * letters.length;
    if (within) {
      from.fill((within.start - sounds.start) / STEP, state, gap);
      to.fill((within.end - sounds.start) / STEP, state, gap);
    }
    if (filled) {
      to.fill(from[state], state - 2, state);
      from.fill(to[state], gap, gap + 2);
    }
    state = gap + 2;
  }
  return [from.byteOffset, to.byteOffset];
}

/** The address of each step's weight for a word's beginning. */
function onsetsOf(vectors: Int16Array): number {
  const odds = minus(columnOf(vectors, WIDTH, ONSET_ODDS), ONSET.usualOdds);
  return exp2(zeroPadded(times(odds, ONSET.scale * Math.LOG2E), 0, 1)).byteOffset;
}

/** `reached` has the step at which each state begins. */
function placed(words: readonly Word[], reached: Float64Array, scores: Int16Array, sounds: Sounds): PlacedWord[] {
  const states = scores.length / sounds.count;
  let state = 0;
  return words.map((word) => {
    const edges: number[] = [];
    let evidence = 0;
    let expected = 0;
    let steps = 0;
    for (state += 2; edges.length < 2 * word.letters.length; state++) {
      const isJudged = !word.isDrawnOut && word.letters[edges.length >> 1] !== UNREADABLE;
      edges.push(sounds.start + STEP * reached[state]);
      for (let step = Math.round(reached[state]); isJudged && step < Math.round(reached[state + 1]); step++) {
        evidence += scores[step * states + state] / ONE / ACOUSTIC_SCALE;
        evidence -= Math.max(0, oddsAt(sounds, step, PAUSE_ODDS) - SURE_PAUSE);
        expected += oddsAt(sounds, step, CLARITY);
        steps++;
      }
    }
    const end = sounds.start + STEP * reached[state];
    edges.push(end);
    return { start: edges[0], end, word, edges, evidence, expected, steps };
  });
}
