/** A text as a hidden Markov model: a chain of its letters, with a gap before, between and after the words. */
import type { Span } from "../../common/span.js";
import { logistic } from "../../common/statistics.js";
import {
  BYPASS,
  ENTER,
  FROM_FIRST,
  FROM_SECOND,
  LEAVE,
  SKIP,
  TRANSITION_COUNT,
} from "../../signal/kernels/transitions.js";
import { type Layer, newSteps, ONE } from "../../signal/network.js";
import { newCurve } from "../../signal/workspace.js";
import { type AcousticModel, LETTER_WIDTH, PAUSE_ODDS, read, WIDTH } from "./acoustic-model.js";
import { GAP, UNREADABLE } from "./letters.js";

export const SEARCH = {
  scale: 0.3,
  pauseScale: 1,
  pauseBias: 0,
  otherBias: -0.3,
  unreadableBias: 0,
  pause: 0.05,
  other: 0.002,
  pauseStay: 0.93,
  otherStay: 0.93,
  cross: 0.01,
  bypass: 1e-4,
  onset: 0.3,
  trim: 0.25,
  slope: 2,
  fillerStay: 0.9,
  skipBias: 0,
};

export interface Word {
  readonly letters: readonly number[];
  /** A filler, or speech that nobody could make out, may go on for any time. */
  readonly isDrawnOut?: boolean;
  /** Where it is known to lie. */
  readonly within?: Span;
}

export interface Chain {
  /** The features of each unit. */
  readonly letters: readonly number[];
  /** `TRANSITION_COUNT` probabilities for each unit. */
  readonly transitions: Float64Array;
  /** Turns a step's vector into each state's log likelihood. The states are padded to a multiple of 8. */
  readonly scorer: Layer;
}

/** Only within `withCurves`. */
export function chainOf(model: AcousticModel, words: readonly Word[]): Chain {
  const letters = [GAP];
  const stays = [0];
  for (const word of words) {
    for (const letter of [...word.letters, GAP]) {
      letters.push(letter);
      stays.push(word.isDrawnOut ? SEARCH.fillerStay : 0);
    }
  }
  const outputs = read(model, letters);
  const states = 8 * Math.ceil(letters.length / 4);
  const weights = newSteps(states, WIDTH).fill(0);
  const scales = newCurve(states).fill(SEARCH.scale / ONE);
  const biases = newCurve(states).fill(0);
  const room = newCurve(2 * TRANSITION_COUNT * letters.length).fill(0);
  const transitions = new Float64Array(room.buffer, room.byteOffset, room.length / 2);

  const weightPairs = new Int32Array(weights.buffer, weights.byteOffset, weights.length / 2);
  const outputPairs = new Int32Array(outputs.buffer, outputs.byteOffset, outputs.length / 2);
  for (let unit = 0; unit < letters.length; unit++) {
    const row = unit * TRANSITION_COUNT;
    const state = 2 * unit;
    // The kernel takes the weights of 8 states together, a pair of inputs at a time.
    const firstPair = (state >> 3) * 4 * WIDTH + (state & 7);
    if (letters[unit] === GAP) {
      setGap(transitions, row, unit === 0 || unit === letters.length - 1);
      weights[2 * firstPair + PAUSE_ODDS] = ONE;
      scales[state] = SEARCH.pauseScale / ONE;
      biases[state] = ONE * SEARCH.pauseBias;
      biases[state + 1] = ONE * SEARCH.otherBias;
    } else if (letters[unit] === UNREADABLE) {
      setLetter(transitions, row, 0.2, Math.max(0.5, stays[unit]), 0.7, 0.5);
      biases.fill(ONE * SEARCH.unreadableBias, state, state + 2);
    } else {
      const odds = unit * LETTER_WIDTH + 2 * WIDTH;
      const chance = (i: number) => logistic(outputs[odds + i] / ONE + (i ? 0 : SEARCH.skipBias));
      setLetter(transitions, row, chance(0), chance(1), chance(2), Math.max(chance(3), stays[unit]));
      for (let pair = 0; pair < WIDTH / 2; pair++) {
        const at = (unit * LETTER_WIDTH) / 2 + pair;
        weightPairs[firstPair + 8 * pair] = outputPairs[at];
        weightPairs[firstPair + 8 * pair + 1] = outputPairs[at + WIDTH / 2];
      }
    }
  }
  const scorer = { taps: 1, dilation: 1, stride: 1, rectified: false, residual: false, weights, scales, biases };
  return { letters, transitions, scorer };
}

/** A letter may be silent, or last for its first state alone. */
function setLetter(table: Float64Array, row: number, skip: number, stay: number, goOn: number, stayLate: number): void {
  table[row + SKIP] = skip;
  table[row + ENTER] = 1 - skip;
  table[row + FROM_FIRST] = stay;
  table[row + FROM_FIRST + 1] = (1 - stay) * goOn;
  table[row + LEAVE] = (1 - stay) * (1 - goOn);
  table[row + FROM_SECOND + 1] = stayLate;
  table[row + LEAVE + 1] = 1 - stayLate;
}

/** A gap's first state is a pause, and its second is speech that the text lacks. */
function setGap(table: Float64Array, row: number, isOuter: boolean): void {
  table[row + SKIP] = 1;
  table[row + ENTER] = isOuter ? 1 : SEARCH.pause;
  table[row + ENTER + 1] = SEARCH.other;
  table[row + FROM_FIRST] = SEARCH.pauseStay;
  table[row + FROM_FIRST + 1] = SEARCH.cross;
  table[row + FROM_SECOND] = 1 - SEARCH.otherStay;
  table[row + FROM_SECOND + 1] = SEARCH.otherStay;
  table[row + LEAVE] = 1 - SEARCH.pauseStay;
  table[row + LEAVE + 1] = 1 - SEARCH.otherStay;
  table[row + BYPASS] = SEARCH.bypass;
}
