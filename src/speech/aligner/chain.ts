/** A text as a hidden Markov model: a chain of its letters, with a gap before, between and after the words. */
import type { Span } from "../../common/span.js";
import { argMin, logistic } from "../../common/statistics.js";
import {
  BYPASS,
  BYPASS_ON,
  ENTER,
  FROM_FIRST,
  FROM_SECOND,
  LEAVE,
  SKIP,
  TRANSITION_COUNT,
} from "../../signal/kernels/transitions.js";
import { type Layer, newSteps, ONE } from "../../signal/network.js";
import { kernels, newCurve } from "../../signal/workspace.js";
import { type AcousticModel, FILLER_ODDS, LETTER_WIDTH, PAUSE_ODDS, read, WIDTH } from "./acoustic-model.js";
import { GAP, UNREADABLE } from "./letters.js";

/** Neighbouring steps are far from independent, so each counts for less than the network says. */
export const ACOUSTIC_SCALE = 0.35;
const FILLER_SCALE = 0.5;
/** A gap's two states: a pause, and speech that the text lacks. Both last about 0.3 s, if nothing else is known. */
const PAUSE = { scale: 0.7, bias: 0.4 };
const GAPS = {
  inSentence: { pause: 0.05, otherSpeech: 0.01, otherBias: -0.35 },
  atBreak: { pause: 1, otherSpeech: 0.01, otherBias: -0.25 },
};
const GAP_STAY = 0.93;
/** The weight of leaving out a word that nobody said, each further one on end, and that where the text must be cut. */
const UNSAID = { first: 1e-10, further: 0.001, inSurplus: 0.2 };
/** A word of so few letters may be reduced to a trace, and still wants its place in the tier. */
const CLITIC = 3;
const DRAWN_OUT_STAY = 0.9;
/** A path that need not finish the text gains this much for each letter, or in noise it would fall behind. */
const PROGRESS = 5;

export interface Word {
  readonly letters: readonly number[];
  /** A filler, or speech that nobody could make out, may go on for any time. */
  readonly isDrawnOut?: boolean;
  /** Whether it begins its sentence, and whether it ends it. */
  readonly isFirst?: boolean;
  readonly isLast?: boolean;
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
export function chainOf(
  model: AcousticModel,
  words: readonly Word[],
  steps: number,
  { verbatim = false, openEnd = false },
): Chain {
  const units = [gapOf(words[0]?.isFirst)].concat(...words.map(unitsOf));
  const outputs = read(
    model,
    units.map(({ letter }) => letter),
  );
  const room = newCurve(2 * TRANSITION_COUNT * units.length).fill(0);
  const transitions = new Float64Array(room.buffer, room.byteOffset, room.length / 2);
  const further = openEnd || units.length > steps ? UNSAID.inSurplus : UNSAID.further;
  units.forEach(({ letter, isDrawnOut, gap }, i) => {
    const row = i * TRANSITION_COUNT;
    const odds = letter === UNREADABLE ? USUAL_ODDS : outputs.subarray(i * LETTER_WIDTH + 2 * WIDTH);
    if (gap) setGap(transitions, row, gap.pause, verbatim ? 0 : gap.otherSpeech, further);
    else setLetter(transitions, row, odds, isDrawnOut, openEnd ? PROGRESS : 1);
  });
  let row = TRANSITION_COUNT;
  words.forEach(({ letters }) => {
    if (letters.length <= CLITIC) forbidSilence(transitions, row, letters.length);
    row += (letters.length + 1) * TRANSITION_COUNT;
  });
  return { transitions, scorer: scorerOf(units, outputs) };
}

interface Unit {
  readonly letter: number;
  readonly isDrawnOut: boolean;
  readonly gap?: (typeof GAPS)["atBreak"];
}

/** A word's letters, and the gap after it. */
function unitsOf({ letters, isDrawnOut = false, isLast }: Word): Unit[] {
  return letters.map((letter): Unit => ({ letter, isDrawnOut, gap: undefined })).concat(gapOf(isLast));
}

function gapOf(isBreak = false): Unit {
  return { letter: GAP, isDrawnOut: true, gap: isBreak ? GAPS.atBreak : GAPS.inSentence };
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

/** Of the `count` letters from a row on, the one that is most surely sounded always is. */
function forbidSilence(table: Float64Array, row: number, count: number): void {
  const skips = Array.from({ length: count }, (_, i) => table[row + i * TRANSITION_COUNT + SKIP]);
  table[row + argMin(skips) * TRANSITION_COUNT + SKIP] = 0;
}

function setGap(table: Float64Array, row: number, pause: number, otherSpeech: number, further: number): void {
  table[row + SKIP] = 1;
  table[row + ENTER] = pause;
  table[row + ENTER + 1] = table[row + FROM_FIRST + 1] = otherSpeech;
  table[row + FROM_FIRST] = table[row + FROM_SECOND + 1] = GAP_STAY;
  table[row + FROM_SECOND] = table[row + LEAVE] = table[row + LEAVE + 1] = 1 - GAP_STAY;
  table[row + BYPASS] = UNSAID.first;
  table[row + BYPASS_ON] = further;
}

/**
 * Changes `outputs`. Scores are against any speech, so a state with no weights, such as an unreadable letter's, stands
 * for just that.
 */
function scorerOf(units: readonly Unit[], outputs: Int16Array): Layer {
  const states = 8 * Math.ceil(units.length / 4);
  const weights = newSteps(states, WIDTH).fill(0);
  const scales = newCurve(states).fill(ACOUSTIC_SCALE / ONE);
  const biases = newCurve(states).fill(0);
  const [target, source] = [weights.byteOffset, outputs.byteOffset];
  units.forEach(({ letter, isDrawnOut, gap }, unit) => {
    const state = 2 * unit;
    const first = unit * LETTER_WIDTH;
    const second = first + WIDTH;
    if (gap || letter === UNREADABLE) outputs.fill(0, first, second + WIDTH);
    if (gap) {
      outputs[first + PAUSE_ODDS] = (ONE * PAUSE.scale) / ACOUSTIC_SCALE;
      biases[state] = ONE * PAUSE.bias;
      biases[state + 1] = ONE * gap.otherBias;
    }
    if (isDrawnOut) outputs[second + FILLER_ODDS] = (ONE * FILLER_SCALE) / ACOUSTIC_SCALE;
    kernels.interleave(target, state, source + 2 * first, WIDTH);
    kernels.interleave(target, state + 1, source + 2 * second, WIDTH);
  });
  return { taps: 1, dilation: 1, stride: 1, rectified: false, residual: false, weights, scales, biases };
}
