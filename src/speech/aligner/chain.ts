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
import { type AcousticModel, FILLER_ODDS, LETTER_WIDTH, PAUSE_ODDS, read, WIDTH } from "./acoustic-model.js";
import { GAP, UNREADABLE } from "./letters.js";

/** Neighbouring steps are far from independent, so each counts for less than the network says. */
export const ACOUSTIC_SCALE = 0.35;
const FILLER_SCALE = 0.5;
/** A gap's two states: a pause, and speech that the text lacks. Both last about 0.3 s, if nothing else is known. */
const PAUSE = { scale: 0.7, bias: 0.4, chance: 0.05 };
const OTHER_SPEECH = { bias: -0.3, chance: 0.01 };
const GAP_STAY = 0.93;
/** The weight of leaving out a word that nobody said. */
const UNSAID = 1e-10;
const DRAWN_OUT_STAY = 0.9;
/** A path that need not finish the text gains this much for each letter, or in noise it would fall behind. */
const PROGRESS = 5;

export interface Word {
  readonly letters: readonly number[];
  /** A filler, or speech that nobody could make out, may go on for any time. */
  readonly isDrawnOut?: boolean;
  /** Where it is known to lie. */
  readonly within?: Span;
}

export interface Chain {
  /** `TRANSITION_COUNT` weights for each unit. */
  readonly transitions: Float64Array;
  /** Turns a step's vector into each state's log likelihood. The states are padded to a multiple of 8. */
  readonly scorer: Layer;
}

/** Only within `withCurves`. */
export function chainOf(model: AcousticModel, words: readonly Word[], { verbatim = false, openEnd = false }): Chain {
  const letters = [GAP];
  const drawnOut = [false];
  for (const word of words) {
    for (const letter of word.letters) drawnOut[letters.push(letter) - 1] = word.isDrawnOut ?? false;
    drawnOut[letters.push(GAP) - 1] = false;
  }
  const outputs = read(model, letters);
  const room = newCurve(2 * TRANSITION_COUNT * letters.length).fill(0);
  const transitions = new Float64Array(room.buffer, room.byteOffset, room.length / 2);
  for (let unit = 0; unit < letters.length; unit++) {
    const row = unit * TRANSITION_COUNT;
    if (letters[unit] === GAP) {
      const isOuter = unit === 0 || unit === letters.length - 1;
      setGap(transitions, row, isOuter ? 1 : PAUSE.chance, verbatim ? 0 : OTHER_SPEECH.chance);
    } else {
      const odds = letters[unit] === UNREADABLE ? USUAL_ODDS : outputs.subarray(unit * LETTER_WIDTH + 2 * WIDTH);
      setLetter(transitions, row, odds, drawnOut[unit], openEnd ? PROGRESS : 1);
    }
  }
  return { transitions, scorer: scorerOf(letters, drawnOut, outputs) };
}

const USUAL_ODDS = Int16Array.of(-1.4 * ONE, 0, 0.8 * ONE, 0);

/** `odds` are those of being silent, of staying in the first state, of going on to the second, and of staying there. */
function setLetter(table: Float64Array, row: number, odds: Int16Array, isDrawnOut: boolean, reward: number): void {
  const skip = logistic(odds[0] / ONE);
  const stay = logistic(odds[1] / ONE);
  const goOn = logistic(odds[2] / ONE);
  const stayLate = isDrawnOut ? DRAWN_OUT_STAY : logistic(odds[3] / ONE);
  table[row + SKIP] = skip;
  table[row + ENTER] = reward * (1 - skip);
  table[row + FROM_FIRST] = stay;
  table[row + FROM_FIRST + 1] = (1 - stay) * goOn;
  table[row + LEAVE] = (1 - stay) * (1 - goOn);
  table[row + FROM_SECOND + 1] = stayLate;
  table[row + LEAVE + 1] = 1 - stayLate;
}

function setGap(table: Float64Array, row: number, pause: number, otherSpeech: number): void {
  table[row + SKIP] = 1;
  table[row + ENTER] = pause;
  table[row + ENTER + 1] = table[row + FROM_FIRST + 1] = otherSpeech;
  table[row + FROM_FIRST] = table[row + FROM_SECOND + 1] = GAP_STAY;
  table[row + FROM_SECOND] = table[row + LEAVE] = table[row + LEAVE + 1] = 1 - GAP_STAY;
  table[row + BYPASS] = UNSAID;
}

/** Scores are against any speech, so a state with no weights, such as an unreadable letter's, stands for just that. */
function scorerOf(letters: readonly number[], drawnOut: readonly boolean[], outputs: Int16Array): Layer {
  const states = 8 * Math.ceil(letters.length / 4);
  const weights = newSteps(states, WIDTH).fill(0);
  const scales = newCurve(states).fill(ACOUSTIC_SCALE / ONE);
  const biases = newCurve(states).fill(0);
  // The kernel takes the weights of 8 states together, a pair of inputs at a time.
  const placeOf = (state: number, input: number) =>
    (state >> 3) * 8 * WIDTH + (input >> 1) * 16 + (state & 7) * 2 + (input & 1);
  for (let unit = 0, state = 0; unit < letters.length; unit++, state += 2) {
    if (letters[unit] === GAP) {
      weights[placeOf(state, PAUSE_ODDS)] = (ONE * PAUSE.scale) / ACOUSTIC_SCALE;
      biases[state] = ONE * PAUSE.bias;
      biases[state + 1] = ONE * OTHER_SPEECH.bias;
    } else if (letters[unit] !== UNREADABLE) {
      for (let input = 0; input < WIDTH; input++) {
        weights[placeOf(state, input)] = outputs[unit * LETTER_WIDTH + input];
        weights[placeOf(state + 1, input)] = outputs[unit * LETTER_WIDTH + WIDTH + input];
      }
    }
    if (letters[unit] === GAP || drawnOut[unit]) {
      weights[placeOf(state + 1, FILLER_ODDS)] = (ONE * FILLER_SCALE) / ACOUSTIC_SCALE;
    }
  }
  return { taps: 1, dilation: 1, stride: 1, rectified: false, residual: false, weights, scales, biases };
}
