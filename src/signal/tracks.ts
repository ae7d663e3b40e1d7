import type { Span } from "../common/span.js";
import { clamp } from "../common/statistics.js";

/** Seconds between frames. */
export const FRAME_STEP = 0.01;

/** The measurements made on every 25 ms frame of the 8 kHz signal. */
export const TRACK_NAMES = [
  /** Eq. 1: the sum of squared samples. */
  "energy",
  /** The cepstral coefficient c1: higher when the low frequencies dominate. */
  "tilt",
  /** In Hz, 0 when unvoiced. */
  "f0",
  /** The normalised cross-correlation at the chosen period, 0 to 1. */
  "periodicity",
  /** The sum of mel band energies to the power 0.3. */
  "loudness",
  /** The energy from 300 to 2,300 Hz, where vowels are strong. */
  "vowelBand",
  /** Spectral emphasis in dB: the level after a high-frequency boost minus the plain level (SPLH - SPL). */
  "emphasis",
  /** The rectified waveform, low-passed by the frame's window. It drives the syllable oscillator. */
  "envelope",
] as const;

export type TrackName = (typeof TRACK_NAMES)[number];

export const MEL_BANDS = 16;
/** The steps of a band's level in a doubling of its power. */
export const BAND_STEPS = 4;

/** Silence or noise; speech without voicing; voiced speech, or the loud parts of a whisper. */
export const [PAUSE, SOUND, VOICE] = [0, 1, 2];

/** One channel of a recording as equally long tracks. This is all that is kept of the audio. */
export interface FrameTracks extends Readonly<Record<TrackName, Float32Array>> {
  /** The mel spectrogram that the acoustic model listens to: the levels of one frame's bands after another's. */
  readonly bands: Uint8Array;
  /** PAUSE, SOUND or VOICE for each frame. */
  readonly activity: Uint8Array;
  /** Where the audio begins on the annotation's clock, which is also the centre of frame 0. */
  readonly start: number;
  /** Where the audio ends. */
  readonly end: number;
}

/** Frames `from` up to, but excluding, `to`. */
export interface FrameRange {
  readonly from: number;
  readonly to: number;
}

export function timeOfFrame(tracks: FrameTracks, frame: number): number {
  return tracks.start + frame * FRAME_STEP;
}

/** The frames centred in a span. A span too short to hold one, or outside the audio, gets the nearest frame. */
export function framesOf(tracks: FrameTracks, span: Span): FrameRange {
  const count = tracks.f0.length;
  // The tolerance keeps a boundary that falls on a frame from depending on rounding.
  const firstFrameFrom = (time: number) => Math.ceil((time - tracks.start) / FRAME_STEP - 1e-4);
  const from = clamp(firstFrameFrom(span.start), 0, count - 1);
  return { from, to: clamp(firstFrameFrom(span.end), from + 1, count) };
}

/** A view of one track during a span. */
export function trackDuring(tracks: FrameTracks, name: TrackName, span: Span): Float32Array {
  const { from, to } = framesOf(tracks, span);
  return tracks[name].subarray(from, to);
}

/** The share of a span's frames whose activity is at least SOUND, or VOICE. */
export function activeShare(tracks: FrameTracks, span: Span, least: number): number {
  if (span.start >= tracks.end || span.end <= tracks.start) return 0;
  const { from, to } = framesOf(tracks, span);
  let count = 0;
  for (let frame = from; frame < to; frame++) if (tracks.activity[frame] >= least) count++;
  return count / (to - from);
}

export function holdsVoice(tracks: FrameTracks, span: Span): boolean {
  if (span.start >= tracks.end || span.end <= tracks.start) return false;
  const { from, to } = framesOf(tracks, span);
  return tracks.activity.subarray(from, to).includes(VOICE);
}
