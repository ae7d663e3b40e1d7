import type { Interval, Level, Span } from "../../../common/span.js";
import type { FrameTracks } from "../../../signal/tracks.js";
import type { Script } from "../script.js";

interface Unit extends Interval {
  readonly level: Level;
  readonly probability?: number;
}

/** What the figure shows. */
export interface Figure {
  readonly span: Span;
  /** `shift` leads from the object's own clock to the annotation's. Without a channel, their mix is drawn. */
  readonly sound: { readonly id: number; readonly isLong: boolean; readonly channel?: number; readonly shift: number };
  readonly tracks: FrameTracks;
  /** From 0 to 1 for each frame of the tracks, and NaN outside the voice's utterances. */
  readonly curve: Float32Array;
  readonly units: readonly Unit[];
  /** The text to show when the units are syllables without labels. */
  readonly sentences: readonly Interval[];
  readonly threshold?: number;
  readonly erase: boolean;
}

/** One line of the figure. All rows share one time scale, so their widths differ. */
export interface Row extends Span {
  readonly width: number;
  readonly units: readonly Unit[];
  readonly sentences: readonly Interval[];
}

/** A strip of a row, whose commands draw in seconds and in the units of `range`. */
export interface Panel {
  readonly height: number;
  readonly range: readonly [low: number, high: number];
  readonly script: Script;
}
