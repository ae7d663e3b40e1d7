/** Blocks of samples in, frame tracks out. Only the last few seconds of audio are held at any time. */
import { findActivity } from "./activity.js";
import { FRAME_LENGTH, MAX_FRAMES, measureFrames } from "./frame-measures.js";
import { driveOscillator } from "./oscillator.js";
import { HOP, Resampler } from "./resampler.js";
import { FRAME_STEP, type FrameTracks, TRACK_NAMES } from "./tracks.js";
import { energyRatios, MAX_STRETCH, nextStretch, RATIO_CONTEXT } from "./yaapt/energy-ratio.js";
import type { PitchRange } from "./yaapt/range.js";
import { MARGIN } from "./yaapt/signals.js";
import { trackStretch } from "./yaapt/yaapt.js";

/** Frames measured between two rounds of pitch tracking. */
const ROUND = 8 * MAX_FRAMES;
const COLUMNS = [...TRACK_NAMES, "lowBand"] as const;
type Columns = Record<(typeof COLUMNS)[number], Float32Array>;

/** Analyses one channel. */
export class Analyser {
  private readonly sampleRate: number;
  private readonly range: PitchRange;
  private readonly resampler: Resampler;
  private readonly columns: Columns;
  private inputCount = 0;
  /** The 8 kHz signal, from a margin before the centre of frame `tracked`. */
  private pending: Float32Array;
  private pendingCount = MARGIN;
  /** How many frames have their measures, and how many their pitch too. */
  private measured = 0;
  private tracked = 0;

  /** `expectedDuration`, in seconds, only saves the tracks from being moved as they grow. */
  constructor(sampleRate: number, range: PitchRange, expectedDuration = 0) {
    const frames = Math.ceil(expectedDuration / FRAME_STEP) + 1;
    this.sampleRate = sampleRate;
    this.range = range;
    this.resampler = new Resampler(sampleRate, (samples) => this.append(samples));
    this.columns = Object.fromEntries(COLUMNS.map((name) => [name, new Float32Array(frames)])) as Columns;
    this.pending = new Float32Array((Math.min(frames, 2 * ROUND) + 2) * HOP + 2 * MARGIN);
  }

  push(samples: Float32Array | Int16Array): void {
    this.inputCount += samples.length;
    this.resampler.push(samples);
  }

  /** The tracks, for audio that begins at `start` seconds. They hold at least one frame. */
  finish(start: number): FrameTracks {
    const duration = this.inputCount / this.sampleRate;
    const count = Math.max(1, Math.ceil(duration / FRAME_STEP - 1e-6));
    this.resampler.finish();
    this.store(new Float32Array(HOP + MARGIN));
    this.advance(count, true);
    const tracks = Object.fromEntries(
      TRACK_NAMES.map((name) => [name, this.columns[name].subarray(0, count)]),
    ) as Columns;
    driveOscillator(tracks.envelope);
    return { ...tracks, activity: findActivity(tracks), start, end: start + duration };
  }

  private store(samples: Float32Array): void {
    this.pending = withRoom(this.pending, this.pendingCount + samples.length);
    this.pending.set(samples, this.pendingCount);
    this.pendingCount += samples.length;
  }

  private append(samples: Float32Array): void {
    this.store(samples);
    // Rounds end on fixed frames, so the tracks do not depend on how the decoder cut the audio into blocks.
    while (this.pendingCount >= this.centreOf(this.measured + ROUND) + MARGIN)
      this.advance(this.measured + ROUND, false);
  }

  private centreOf(frame: number): number {
    return MARGIN + (frame - this.tracked) * HOP;
  }

  private advance(frameCount: number, isLast: boolean): void {
    for (const name of COLUMNS) this.columns[name] = withRoom(this.columns[name], frameCount);
    while (this.measured < frameCount) this.measure(Math.min(MAX_FRAMES, frameCount - this.measured));
    const done = this.trackPitch(isLast ? frameCount : frameCount - MAX_STRETCH - RATIO_CONTEXT);
    const consumed = (done - this.tracked) * HOP;
    this.pending.copyWithin(0, consumed, this.pendingCount);
    this.pendingCount -= consumed;
    this.tracked = done;
  }

  private measure(count: number): void {
    const { rectified, ...measures } = measureFrames(
      this.pending.subarray(this.centreOf(this.measured) - FRAME_LENGTH / 2),
      count,
    );
    for (const [name, values] of Object.entries({ ...measures, envelope: rectified })) {
      this.columns[name as keyof Columns].set(values.subarray(0, count), this.measured);
    }
    this.measured += count;
  }

  /** Tracks every stretch that begins before frame `limit`, and returns the first frame that is still open. */
  private trackPitch(limit: number): number {
    const { lowBand, f0, periodicity } = this.columns;
    const base = Math.max(0, this.tracked - RATIO_CONTEXT);
    const ratios = energyRatios(lowBand.subarray(base, this.measured));
    for (let done = this.tracked; ; ) {
      const stretch = nextStretch(ratios, done - base);
      const from = base + stretch.from;
      if (from >= limit) return Math.max(done, limit);
      done = base + stretch.to;
      const samples = this.pending.subarray(this.centreOf(from) - MARGIN, this.centreOf(done - 1) + MARGIN);
      trackStretch(
        samples,
        ratios.subarray(stretch.from, stretch.to),
        this.range,
        f0.subarray(from),
        periodicity.subarray(from),
      );
    }
  }
}

function withRoom(array: Float32Array, length: number): Float32Array {
  if (array.length >= length) return array;
  const larger = new Float32Array(Math.max(length, Math.ceil(1.5 * array.length)));
  larger.set(array);
  return larger;
}
