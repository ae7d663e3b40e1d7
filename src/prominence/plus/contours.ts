/** The frame curves of one utterance that the cues are read from. None depends on the level or on the speaker's range. */
import { type Curve, fourthRoot, over, plus, squared, times } from "../../signal/arithmetic.js";
import { smoothed, voicingOf } from "../../signal/contour.js";
import { relativeToPeak } from "../../signal/summaries.js";
import type { FrameRange, TrackName } from "../../signal/tracks.js";
import { copyOf } from "../../signal/workspace.js";
import type { UtteranceFrames } from "../../speech/utterance-frames.js";
import { evenedOut } from "./levels.js";
import { type Melody, melodyOf } from "./melody.js";

export interface Contours {
  readonly melody: Melody;
  /** 0 to 1. */
  readonly loudness: Curve;
  /** Loudness over that of the surrounding second. */
  readonly relief: Curve;
  /** Compressed energy, 0 to 1. Unlike loudness, it favours the low frequencies. */
  readonly energy: Curve;
  /** 0 to 1. */
  readonly voicing: Curve;
  readonly periodicity: Curve;
  /** Voiced energy in the vowel band, compressed, up to 1: how well a frame carries pitch to the ear. */
  readonly sonority: Curve;
  /** Sonority squared, which leaves little but the strong vowels. */
  readonly vowels: Curve;
}

/** `phraseEnds` are the units that a pause follows. Only within `withCurves`. */
export function contoursOf(
  frames: Pick<UtteranceFrames, "track">,
  phraseEnds: readonly FrameRange[],
  evensOut = false,
): Contours {
  const track = (name: TrackName) => copyOf(frames.track(name));
  const f0 = track("f0");
  const periodicity = track("periodicity");
  const voicing = voicingOf(f0);
  const recorded = { loudness: track("loudness"), energy: track("energy"), vowelBand: track("vowelBand") };
  const levels = evensOut ? evenedOut(recorded) : recorded;
  const loudness = relativeToPeak(levels.loudness);
  const sonority = plus(times(fourthRoot(relativeToPeak(levels.vowelBand)), voicing), 1e-3);
  return {
    melody: melodyOf(f0, periodicity, sonority, phraseEnds),
    loudness,
    relief: over(smoothed(loudness, 2), plus(smoothed(loudness, 40), 0.05)),
    energy: fourthRoot(relativeToPeak(levels.energy)),
    voicing,
    periodicity,
    sonority,
    vowels: squared(sonority),
  };
}
