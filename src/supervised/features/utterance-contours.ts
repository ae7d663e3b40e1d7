/** One utterance as the feature sets see it. */
import { durationOf, type Span } from "../../common/span.js";
import { maximum, mean, zScores } from "../../common/statistics.js";
import { fillUnvoiced, semitones } from "../../signal/contour.js";
import { FRAME_STEP } from "../../signal/tracks.js";
import { during, type UtteranceFrames } from "../../speech/utterance-frames.js";
import type { Unit } from "../units.js";

/** Levels are floored 50 dB under the utterance's peak, so that digital silence is no outlier. */
const LEVEL_FLOOR = 1e-5;

const CONTOURS = {
  /** In semitones, interpolated through unvoiced stretches. */
  pitch: (frames) => fillUnvoiced(frames.track("f0")).map(semitones),
  /** In dB from the utterance's peak. */
  energy(frames) {
    const energy = frames.track("energy");
    const peak = maximum(energy) || 1;
    return energy.map((value) => 10 * Math.log10(value / peak + LEVEL_FLOOR));
  },
  /** As a multiple of the utterance's mean. */
  loudness(frames) {
    const loudness = frames.track("loudness");
    const usual = mean(loudness) || 1;
    return loudness.map((value) => value / usual);
  },
  f0: (frames) => frames.track("f0"),
  tilt: (frames) => frames.track("tilt"),
  emphasis: (frames) => frames.track("emphasis"),
} satisfies Record<string, (frames: UtteranceFrames) => Float32Array>;

export type ContourName = keyof typeof CONTOURS;

export class UtteranceContours {
  readonly frames: UtteranceFrames;
  readonly units: readonly Unit[];
  readonly #remembered = new Map<string, unknown>();

  constructor(frames: UtteranceFrames, units: readonly Unit[]) {
    this.frames = frames;
    this.units = units;
  }

  wholeContour(name: ContourName): Float32Array {
    return this.once(name, () => CONTOURS[name](this.frames));
  }

  /** A contour during a span; never empty. */
  contour(name: ContourName, span: Span): Float32Array {
    return during(this.wholeContour(name), this.frames.rangeOf(span));
  }

  /** The same in z-scores of the utterance. */
  standardContour(name: ContourName, span: Span): Float32Array {
    const whole = this.once(`standard ${name}`, () => new Float32Array(zScores(this.wholeContour(name))));
    return during(whole, this.frames.rangeOf(span));
  }

  /** Computes something about the whole utterance only for the first unit that asks. */
  once<T>(key: string, compute: () => T): T {
    if (!this.#remembered.has(key)) this.#remembered.set(key, compute());
    return this.#remembered.get(key) as T;
  }
}

export function logDuration(span: Span): number {
  return Math.log(Math.max(FRAME_STEP, durationOf(span)));
}
