/** The frame curves of one utterance that the cues are read from. All are free of the recording's level and the speaker's range. */
import { maximum } from "../../common/statistics.js";
import { smoothed, voicingOf } from "../../signal/contour.js";
import type { FrameRange } from "../../signal/tracks.js";
import type { UtteranceFrames } from "../utterance-frames.js";
import { type Melody, melodyOf } from "./melody.js";

export interface Contours extends Melody {
  /** 0 to 1. */
  readonly loudness: Float32Array;
  /** Loudness over that of the surrounding second. */
  readonly relief: Float32Array;
  /** Compressed energy, 0 to 1. Unlike loudness, it favours the low frequencies. */
  readonly energy: Float32Array;
  /** 0 to 1. */
  readonly voicing: Float32Array;
  readonly periodicity: Float32Array;
  /** Voiced energy in the vowel band, compressed, up to 1: how well a frame carries pitch to the ear. */
  readonly sonority: Float32Array;
  /** Sonority squared, which leaves little but the strong vowels. */
  readonly vowels: Float32Array;
  /** The published method's Eq. 4. */
  readonly surprisal: Float32Array;
}

/** `phraseEnds` are the units that a pause follows. */
export function contoursOf(
  frames: UtteranceFrames,
  surprisal: Float32Array,
  phraseEnds: readonly FrameRange[],
): Contours {
  const f0 = frames.track("f0");
  const periodicity = frames.track("periodicity");
  const voicing = voicingOf(f0);
  const loudness = frames.track("loudness").slice();
  const energy = frames.track("energy").slice();
  const sonority = frames.track("vowelBand").slice();
  const vowels = new Float32Array(frames.length);
  const [loudest, mostEnergy, mostSonority] = [loudness, energy, sonority].map((track) => maximum(track) || 1);
  for (let i = 0; i < frames.length; i++) {
    loudness[i] /= loudest;
    energy[i] = Math.sqrt(Math.sqrt(energy[i] / mostEnergy));
    sonority[i] = Math.sqrt(Math.sqrt(sonority[i] / mostSonority)) * voicing[i] + 1e-3;
    vowels[i] = sonority[i] * sonority[i];
  }
  const relief = smoothed(loudness, 2);
  const surroundings = smoothed(loudness, 40);
  for (let i = 0; i < relief.length; i++) relief[i] /= surroundings[i] + 0.05;
  return {
    loudness,
    relief,
    energy,
    voicing,
    periodicity,
    sonority,
    vowels,
    surprisal,
    ...melodyOf(f0, periodicity, sonority, phraseEnds),
  };
}
