/** The first half of the analysis: blocks of samples in, rounds of measured frames out. It can run on a thread of its own. */
import { FRAME_LENGTH, type FrameMeasures, measureFrames } from "./frame-measures.js";
import { cancelHum } from "./hum.js";
import { HOP, Resampler } from "./resampler.js";
import { PIECE, type Samples } from "./samples.js";
import { FRAME_STEP } from "./tracks.js";
import { written } from "./written.js";
import { MARGIN } from "./yaapt/signals.js";

/** Frames in a round. Rounds end on fixed frames, so the tracks do not depend on how the audio was cut into blocks. */
const ROUND = 4096;

export interface Round extends FrameMeasures {
  /** The number of its first frame. */
  readonly first: number;
  /** The 8 kHz signal, from a margin before its first frame's centre to a margin after the next round's. */
  readonly samples: Float32Array;
  /** In the last round alone: the whole audio's, in seconds. */
  readonly duration?: number;
}

export class Framer {
  private readonly sampleRate: number;
  private readonly resampler: Resampler;
  private readonly emit: (round: Round) => void;
  private inputCount = 0;
  private first = 0;
  private samples = new Float32Array(2 * MARGIN);
  private sampleCount = MARGIN;

  /** `emit` must copy what it wants to keep. */
  constructor(sampleRate: number, emit: (round: Round) => void) {
    this.sampleRate = sampleRate;
    this.resampler = new Resampler(sampleRate, (samples) => this.store(samples));
    this.emit = emit;
  }

  push(samples: Samples): void {
    this.inputCount += samples.length;
    for (let from = 0; from < samples.length; from += PIECE) {
      this.resampler.push(samples.subarray(from, from + PIECE));
      while (this.sampleCount >= ROUND * HOP + 2 * MARGIN) this.measure(ROUND);
    }
  }

  /** There is at least one frame in all. */
  finish(): void {
    const duration = this.inputCount / this.sampleRate;
    this.resampler.finish();
    this.store(new Float32Array(HOP + 2 * MARGIN));
    this.measure(Math.max(1, Math.ceil(duration / FRAME_STEP - 1e-6)) - this.first, duration);
  }

  private store(samples: Float32Array): void {
    this.samples = written(this.samples, samples, this.sampleCount);
    this.sampleCount += samples.length;
  }

  private measure(count: number, duration?: number): void {
    const { first } = this;
    const samples = this.samples.subarray(0, count * HOP + 2 * MARGIN);
    // The round before has dealt with the margins that they share.
    cancelHum(samples.subarray(first === 0 ? MARGIN : 2 * MARGIN, duration === undefined ? undefined : -MARGIN));
    const measures = measureFrames(samples.subarray(MARGIN - FRAME_LENGTH / 2), count);
    this.emit({ ...measures, first, samples, duration });
    this.samples.copyWithin(0, count * HOP, this.sampleCount);
    this.sampleCount -= count * HOP;
    this.first += count;
  }
}
