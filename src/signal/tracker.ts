/** The second half of the analysis: rounds of measured frames in, whole tracks out. It holds a minute of audio at most. */
import { findActivity } from "./activity.js";
import type { Round } from "./framer.js";
import { trackPitch } from "./pitch.js";
import { HOP } from "./resampler.js";
import { FRAME_STEP, type FrameTracks, MEL_BANDS, TRACK_NAMES, type TrackName } from "./tracks.js";
import { markWhispers } from "./whisper.js";
import { withCurves } from "./workspace.js";
import { written } from "./written.js";
import { energyRatios, MAX_STRETCH, RATIO_CONTEXT, stretchesOf } from "./yaapt/energy-ratio.js";
import type { PitchRange } from "./yaapt/range.js";
import { MARGIN } from "./yaapt/signals.js";

type Columns = Record<TrackName, Float32Array>;

const UNVOICED = new Float32Array(1);

export class Tracker {
  private readonly range: PitchRange;
  private readonly columns: Columns;
  private bands: Uint8Array;
  /** The 8 kHz signal, from a margin before the centre of frame `tracked`. */
  private pending = new Float32Array(0);
  /** The low band's energy, from `RATIO_CONTEXT` frames before frame `tracked`. */
  private lowBand = new Float32Array(0);
  /** How many frames have their measures, and how many their pitch too. */
  private measured = 0;
  private tracked = 0;
  /** In seconds, once the last round is in. */
  duration = 0;

  /** `expectedDuration`, in seconds, only saves the tracks from being moved as they grow. */
  constructor(range: PitchRange, expectedDuration = 0) {
    const frames = Math.ceil(expectedDuration / FRAME_STEP) + 1;
    this.range = range;
    this.columns = Object.fromEntries(TRACK_NAMES.map((name) => [name, new Float32Array(frames)])) as Columns;
    this.bands = new Uint8Array(MEL_BANDS * frames);
  }

  add(round: Round): void {
    const { first, samples, lowBand, bands, duration } = round;
    this.measured = first + lowBand.length;
    this.write(round, first);
    // The pitch tracks grow too, and are 0 where no stretch comes to lie.
    this.write({ f0: UNVOICED, periodicity: UNVOICED }, this.measured - 1);
    this.bands = written(this.bands, bands, MEL_BANDS * first);
    this.pending = written(this.pending, samples, (first - this.tracked) * HOP);
    this.lowBand = written(this.lowBand, lowBand, RATIO_CONTEXT + first - this.tracked);
    this.duration = duration ?? 0;

    const done = this.trackStretches(this.measured - (duration === undefined ? MAX_STRETCH + RATIO_CONTEXT : 0));
    this.pending.copyWithin(0, (done - this.tracked) * HOP, (this.measured - this.tracked) * HOP);
    this.lowBand.copyWithin(0, done - this.tracked);
    this.tracked = done;
  }

  /** After the last round: the tracks, for audio that begins at `start` seconds. */
  finish(start: number): FrameTracks {
    const columns = Object.fromEntries(
      TRACK_NAMES.map((name) => [name, this.columns[name].subarray(0, this.measured)]),
    ) as Columns;
    const bands = this.bands.subarray(0, MEL_BANDS * this.measured);
    const tracks = { ...columns, bands, activity: findActivity(columns), start, end: start + this.duration };
    markWhispers(tracks);
    return tracks;
  }

  /** Tracks every stretch that begins before frame `limit`, and returns the first frame that is still open. */
  private trackStretches(limit: number): number {
    const base = this.tracked - RATIO_CONTEXT;
    return withCurves(() => {
      const ratios = energyRatios(this.lowBand.subarray(0, this.measured - base));
      const stretches = stretchesOf(ratios, RATIO_CONTEXT).filter(({ from }) => base + from < limit);
      for (const { from, to } of stretches) {
        const start = (from - RATIO_CONTEXT) * HOP;
        const samples = this.pending.subarray(start, start + (to - from - 1) * HOP + 2 * MARGIN);
        withCurves(() => this.write(trackPitch(samples, ratios.subarray(from, to), this.range), base + from));
      }
      return Math.max(limit, this.tracked, base + (stretches.at(-1)?.to ?? 0));
    });
  }

  private write(curves: Partial<Columns>, frame: number): void {
    for (const name of TRACK_NAMES)
      if (curves[name]) this.columns[name] = written(this.columns[name], curves[name], frame);
  }
}
