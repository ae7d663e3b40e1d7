/** Blocks of samples in, frame tracks out. Only the last minute of audio is held at any time. */
import { findActivity } from "./activity.js";
import { FRAME_LENGTH, measureFrames } from "./frame-measures.js";
import { HOP, Resampler } from "./resampler.js";
import { FRAME_STEP, type FrameTracks, MEL_BANDS, TRACK_NAMES, type TrackName } from "./tracks.js";
import { withCurves } from "./workspace.js";
import { energyRatios, MAX_STRETCH, RATIO_CONTEXT, stretchesOf } from "./yaapt/energy-ratio.js";
import type { PitchRange } from "./yaapt/range.js";
import { MARGIN } from "./yaapt/signals.js";
import { trackStretch } from "./yaapt/yaapt.js";

/** Frames measured in one call, and between two rounds of pitch tracking. */
const BATCH = 256;
const ROUND = 16 * BATCH;

type Columns = Record<TrackName, Float32Array>;

/** Analyses one channel. */
export class Analyser {
  private readonly sampleRate: number;
  private readonly range: PitchRange;
  private readonly resampler: Resampler;
  private readonly columns: Columns;
  private bands: Uint8Array;
  private inputCount = 0;
  /** The 8 kHz signal, from a margin before the centre of frame `tracked`. */
  private pending: Float32Array;
  private pendingCount = MARGIN;
  /** The low band's energy, from `RATIO_CONTEXT` frames before frame `tracked`. */
  private lowBand: Float32Array = new Float32Array(0);
  /** How many frames have their measures, and how many their pitch too. */
  private measured = 0;
  private tracked = 0;

  /** `expectedDuration`, in seconds, only saves the tracks from being moved as they grow. */
  constructor(sampleRate: number, range: PitchRange, expectedDuration = 0) {
    const frames = Math.ceil(expectedDuration / FRAME_STEP) + 1;
    this.sampleRate = sampleRate;
    this.range = range;
    this.resampler = new Resampler(sampleRate, (samples) => this.append(samples));
    this.columns = Object.fromEntries(TRACK_NAMES.map((name) => [name, new Float32Array(frames)])) as Columns;
    this.bands = new Uint8Array(MEL_BANDS * frames);
    this.pending = new Float32Array((Math.min(frames, 2 * ROUND) + 4) * HOP + 2 * MARGIN);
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
    return {
      ...tracks,
      bands: this.bands.subarray(0, MEL_BANDS * count),
      activity: findActivity(tracks),
      start,
      end: start + duration,
    };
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
    for (const name of TRACK_NAMES) this.columns[name] = withRoom(this.columns[name], frameCount);
    this.bands = withRoom(this.bands, MEL_BANDS * frameCount);
    this.lowBand = withRoom(this.lowBand, RATIO_CONTEXT + frameCount - this.tracked);
    while (this.measured < frameCount) withCurves(() => this.measure(Math.min(BATCH, frameCount - this.measured)));
    const done = withCurves(() => this.trackPitch(isLast ? frameCount : frameCount - MAX_STRETCH - RATIO_CONTEXT));
    const consumed = (done - this.tracked) * HOP;
    this.pending.copyWithin(0, consumed, this.pendingCount);
    this.pendingCount -= consumed;
    this.lowBand.copyWithin(0, done - this.tracked);
    this.tracked = done;
  }

  private measure(count: number): void {
    const measures = measureFrames(this.pending.subarray(this.centreOf(this.measured) - FRAME_LENGTH / 2), count);
    this.write(measures, this.measured);
    this.bands.set(measures.bands, MEL_BANDS * this.measured);
    this.lowBand.set(measures.lowBand, RATIO_CONTEXT + this.measured - this.tracked);
    this.measured += count;
  }

  /** Tracks every stretch that begins before frame `limit`, and returns the first frame that is still open. */
  private trackPitch(limit: number): number {
    const base = this.tracked - RATIO_CONTEXT;
    const ratios = energyRatios(this.lowBand.subarray(0, this.measured - base));
    const stretches = stretchesOf(ratios, RATIO_CONTEXT).filter(({ from }) => base + from < limit);
    for (const { from, to } of stretches) {
      const samples = this.pending.subarray(this.centreOf(base + from) - MARGIN, this.centreOf(base + to - 1) + MARGIN);
      withCurves(() => this.write(trackStretch(samples, ratios.subarray(from, to), this.range), base + from));
    }
    return Math.max(limit, this.tracked, base + (stretches.at(-1)?.to ?? 0));
  }

  private write(curves: Partial<Columns>, frame: number): void {
    for (const name of TRACK_NAMES) if (curves[name]) this.columns[name].set(curves[name], frame);
  }
}

function withRoom<T extends Float32Array | Uint8Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, Math.ceil(1.5 * array.length)));
  larger.set(array);
  return larger;
}
