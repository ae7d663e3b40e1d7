/** Lays some words over some seconds of sound, by the forward-backward algorithm. */
import type { Span } from "../../common/span.js";
import { newSteps, ONE, runNetwork } from "../../signal/network.js";
import { kernels, newCurve, withCurves } from "../../signal/workspace.js";
import { type AcousticModel, ONSET_ODDS, oddsAt, type Sounds, STEP, WIDTH } from "./acoustic-model.js";
import { chainOf, SEARCH, type Word } from "./chain.js";

/** A word begins at about one step in twenty. */
const USUAL_ONSET_ODDS = -3;

export interface Ends {
  /** The sound may begin at any word, or end before the words do. */
  readonly openStart?: boolean;
  readonly openEnd?: boolean;
  readonly strict?: boolean;
}

export interface PlacedWord extends Span {
  readonly word: Word;
  /** In seconds: where each letter's first and second state begin, and last where the word ends. */
  readonly edges: readonly number[];
  /** The log of how much likelier its sound is for this word than for any speech. */
  readonly evidence: number;
}

export interface Decoding {
  readonly words: readonly PlacedWord[];
  readonly logLikelihood: number;
}

/** Time and memory grow with the product of steps and letters. */
export function decode(model: AcousticModel, sounds: Sounds, words: readonly Word[], ends: Ends = {}): Decoding {
  return withCurves(() => {
    const { letters, transitions, scorer } = chainOf(model, words);
    const [steps, units, states] = [sounds.count, letters.length, scorer.scales.length];
    const vectors = newSteps(steps, WIDTH);
    vectors.set(sounds.vectors);
    const scores = runNetwork([scorer], vectors);

    const [from, to] = [newCurve(states).fill(0), newCurve(states).fill(steps)];
    let state = 2;
    for (const { letters, within } of words) {
      const next = state + 2 * letters.length;
      if (within) from.fill((within.start - sounds.start) / STEP, state, next);
      if (within) to.fill((within.end - sounds.start) / STEP, state, next);
      if (within && ends.strict) to.fill(from[state], state - 2, state);
      if (within && ends.strict) from.fill(to[state], next, next + 2);
      state = next + 2;
    }
    const likelihoods = newCurve((steps + 1) * states).fill(0, steps * states).byteOffset;
    // biome-ignore format: the arguments read better in groups
    kernels.likelihoodsOf(
      likelihoods, scores.byteOffset, steps, states, Math.LOG2E / ONE,
      from.byteOffset, to.byteOffset, SEARCH.slope,
    );
    const onsets = newCurve(steps + 1).fill(1);
    for (let step = 0; step < steps; step++) {
      onsets[step] = Math.exp(SEARCH.onset * (oddsAt(sounds, step, ONSET_ODDS) - USUAL_ONSET_ODDS));
    }

    const alphas = newCurve(4 * (steps + 1) * units).byteOffset;
    const trellis = [alphas, likelihoods, 4 * states, steps, transitions.byteOffset, units, onsets.byteOffset] as const;
    const isOpenEnded = Number(ends.openEnd ?? false);
    const logLikelihood = kernels.forward(...trellis, Number(ends.openStart ?? false), isOpenEnded);
    const room = newCurve(4 * units);
    kernels.backward(room.byteOffset, ...trellis, isOpenEnded, SEARCH.trim, newCurve(4 * units).byteOffset);
    const reached = new Float64Array(room.buffer, room.byteOffset, 2 * units);

    state = 0;
    const placed = words.map((word) => {
      const edges: number[] = [];
      let evidence = 0;
      for (state += 2; edges.length < 2 * word.letters.length; state++) {
        edges.push(sounds.start + STEP * reached[state]);
        for (let step = Math.round(reached[state]); step < Math.round(reached[state + 1]); step++) {
          evidence += scores[step * states + state];
        }
      }
      edges.push(sounds.start + STEP * reached[state]);
      return { start: edges[0], end: edges[edges.length - 1], word, edges, evidence: evidence / ONE / SEARCH.scale };
    });
    return { words: placed, logLikelihood };
  });
}
