import { firstIndexWhere, type Interval, type Span } from "../common/span.js";
import { clamp } from "../common/statistics.js";
import {
  type FrameRange,
  type FrameTracks,
  framesOf,
  MEL_BANDS,
  type TrackName,
  timeOfFrame,
} from "../signal/tracks.js";
import { findSyllables, type Syllable } from "./syllables.js";
import type { Utterance } from "./voice.js";

/** An utterance's frames, numbered from 0, without the long pauses and other people's turns between its parts. */
export class UtteranceFrames {
  readonly tracks: FrameTracks;
  readonly length: number;
  private readonly parts: readonly (FrameRange & { span: Span; offset: number })[];

  constructor(tracks: FrameTracks, utterance: Utterance) {
    let length = 0;
    this.parts = (utterance.parts ?? [utterance]).map((span) => {
      const { from, to } = framesOf(tracks, span);
      const offset = length;
      length += to - from;
      return { from, to, span, offset };
    });
    this.tracks = tracks;
    this.length = length;
  }

  /** Not to be changed: it may be a view of the recording's own track. */
  track(name: TrackName): Float32Array {
    return this.take(this.tracks[name]);
  }

  /** The mel spectrogram, one frame's bands after another's. Not to be changed either. */
  bands(): Uint8Array {
    return this.take(this.tracks.bands, MEL_BANDS);
  }

  /** These frames of any track of the whole recording, which has `width` values a frame. */
  take<T extends Float32Array | Uint8Array>(values: T, width = 1): T {
    const partOf = ({ from, to }: FrameRange) => values.subarray(from * width, to * width) as T;
    if (this.parts.length === 1) return partOf(this.parts[0]);
    const joined = new (values.constructor as new (length: number) => T)(this.length * width);
    for (const part of this.parts) joined.set(partOf(part), part.offset * width);
    return joined;
  }

  /** Writes a curve over these frames into a track of the whole recording. */
  putBack(curve: Float32Array, track: Float32Array): void {
    for (const { from, to, offset } of this.parts) track.set(curve.subarray(offset, offset + to - from), from);
  }

  syllables(syllabifier = findSyllables): (Syllable & Interval)[] {
    return this.parts
      .flatMap((part) => syllabifier(this.tracks, part.span))
      .map(({ start, end, nucleus }) => ({ start, end, nucleus, label: "" }));
  }

  /** The frames of a word or syllable: at least one. */
  rangeOf(unit: Span): FrameRange {
    const part = this.parts[Math.max(0, firstIndexWhere(this.parts, ({ span }) => span.start > unit.start + 1e-6) - 1)];
    const frames = framesOf(this.tracks, unit);
    const from = clamp(frames.from, part.from, part.to - 1);
    const to = clamp(frames.to, from + 1, part.to);
    return { from: from - part.from + part.offset, to: to - part.from + part.offset };
  }

  /** A frame's time, kept inside the unit that it was found for. */
  timeOf(index: number, unit: Span): number {
    const part = this.parts[firstIndexWhere(this.parts, ({ offset }) => offset > index) - 1];
    return clamp(timeOfFrame(this.tracks, part.from + index - part.offset), unit.start, unit.end);
  }
}

export function during(curve: Float32Array, { from, to }: FrameRange): Float32Array {
  return curve.subarray(from, to);
}
