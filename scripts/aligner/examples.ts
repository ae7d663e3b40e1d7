/** Aligns sentences with the model so far, as examples for its next round. */
import { clamp, quantile, sum } from "../../src/common/statistics.js";
import { BAND_STEPS, FRAME_STEP, MEL_BANDS } from "../../src/signal/tracks.js";
import { type AcousticModel, listen } from "../../src/speech/aligner/acoustic-model.js";
import { decode, fitsAtOnce } from "../../src/speech/aligner/decode.js";
import { GAP, UNREADABLE } from "../../src/speech/aligner/letters.js";
import { wordsOf } from "../../src/speech/aligner/tokens.js";
import type { Sentence } from "./corpus.js";

const stepsOf = (decibels: number) => (decibels * BAND_STEPS) / (10 * Math.log10(2));
/** A frame is audible when some band comes this near that band's peak, and stands this far above its noise. */
const [UNDER_PEAK, OVER_NOISE] = [stepsOf(25), stepsOf(12)];
/** In frames. */
const SHORTEST_PAUSE = 4;

export interface Example {
  /** The sentence's frames in its recording. */
  readonly first: number;
  readonly count: number;
  /** With the gaps around the words. */
  readonly letters: readonly number[];
  /** The frame at which each state begins, and last the sentence's end. */
  readonly edges: readonly number[];
  /** The evidence for its text in each frame of its words. Readers misread some sentences. */
  readonly fit: number;
}

/** `isCareful`: the set's word times were placed by people, and are followed to the letter. */
export function exampleOf(model: AcousticModel, sentence: Sentence, isCareful: boolean): Example | undefined {
  const { audio, span, tokens, words: timed } = sentence;
  const words = wordsOf(tokens).map((word, i) => ({ ...word, within: timed?.[i] }));
  if (!fitsAtOnce(span, words) || words.some(({ letters }) => letters.includes(UNREADABLE))) return undefined;
  const placed = decode(model, listen(model, audio, span), words, { verbatim: true, filled: timed !== undefined });

  const first = Math.round(span.start / FRAME_STEP);
  const bands = audio.bands.subarray(first * MEL_BANDS, Math.round(span.end / FRAME_STEP) * MEL_BANDS);
  const count = bands.length / MEL_BANDS;
  const found = placed.map(({ edges }) => edges.map((time) => time / FRAME_STEP - first));
  const given = timed?.map(({ start, end }) => [start, end].map((time) => time / FRAME_STEP - first));
  const bounds = given && isCareful ? given : audibleBounds(found, audibleFrames(bands));
  const edges = found.flatMap((own, i) => {
    const [start, end] = bounds[i];
    return [start, ...own.slice(1, -1).map((edge) => clamp(edge, start, end)), end, end];
  });
  const fit = sum(placed.map(({ evidence }) => evidence)) / sum(bounds.map(([start, end]) => end - start));
  return {
    first,
    count,
    letters: [GAP, ...words.flatMap(({ letters }) => [...letters, GAP])],
    edges: [-0.5, -0.5, ...edges, Math.max(count - 0.5, ...edges)].map((edge) => Math.round(10 * edge) / 10),
    fit: Number.isFinite(fit) ? fit : -Infinity,
  };
}

/** Each word's start and end, without the silence that it would otherwise learn to take from the pause beside it. */
function audibleBounds(words: readonly number[][], audible: readonly boolean[]): number[][] {
  const bounds = words.map((edges) => [edges[0], edges[edges.length - 1]]);
  return bounds.map(([start, end], i) => {
    const inward = (edge: number, neighbour: number | undefined, way: 1 | -1) => {
      if (Math.abs(edge - (neighbour ?? Infinity)) < SHORTEST_PAUSE) return edge;
      for (let frame = Math.round(edge); way * frame < (way * (start + end)) / 2; frame += way) {
        if (audible[frame] && audible[frame + way]) return clamp(frame - way / 2, start, end);
      }
      return edge;
    };
    return [inward(start, bounds[i - 1]?.[1], 1), inward(end, bounds[i + 1]?.[0], -1)];
  });
}

function audibleFrames(bands: Uint8Array): boolean[] {
  const count = bands.length / MEL_BANDS;
  const thresholds = Array.from({ length: MEL_BANDS }, (_, band) => {
    const levels = new Uint8Array(count).map((_, frame) => bands[frame * MEL_BANDS + band]);
    return Math.max(quantile(levels, 0.95) - UNDER_PEAK, quantile(levels, 0.05) + OVER_NOISE);
  });
  return Array.from({ length: count }, (_, frame) =>
    thresholds.some((threshold, band) => bands[frame * MEL_BANDS + band] > threshold),
  );
}
