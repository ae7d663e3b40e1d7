/** The frame curves of one utterance that the cues are read from. */
import { maximum, median, standardDeviation } from "../../common/statistics.js";
import { fillUnvoiced, semitones } from "../../signal/contour.js";
import type { UtteranceFrames } from "../utterance-frames.js";

export interface Contours {
  readonly pitch: Float32Array;
  readonly sonority: Float32Array;
  readonly rise: Float32Array;
  readonly surprisal: Float32Array;
}

export function contoursOf(frames: UtteranceFrames, surprisal: Float32Array): Contours {
  const f0 = frames.track("f0");
  const tones = fillUnvoiced(f0.map(semitones));
  const [centre, spread] = [median(tones), Math.max(1, standardDeviation(tones))];
  const pitch = tones.map((tone) => (tone - centre) / spread);
  const loudness = frames.track("loudness");
  const loudest = maximum(loudness) || 1;
  const sonority = loudness.map((value, i) => (f0[i] > 0 ? value / loudest : 0));
  return {
    pitch,
    sonority,
    surprisal,
    rise: pitch.map((value, i) => (i ? Math.max(0, value - pitch[i - 1]) * sonority[i] : 0)),
  };
}
