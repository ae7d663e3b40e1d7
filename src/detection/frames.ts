/** The frame curves behind a result, for tables and figures. */
import { checkOptions } from "../common/option-table.js";
import { jointSurprisal } from "../prominence/published/decoding.js";
import { featureSurprisals } from "../prominence/published/scorer.js";
import { timeOfFrame } from "../signal/tracks.js";
import { UtteranceFrames } from "../speech/utterance-frames.js";
import { decodingOf, type Voice } from "../speech/voice.js";
import { DEFAULT_COUNTS, type Model, modelFor } from "./methods.js";
import { DETECT_OPTIONS, type DetectOptions } from "./options.js";
import { loadRecording } from "./recording.js";
import type { Source } from "./types.js";

/**
 * Eq. 4 with its sign turned, for every frame of a voice's tracks: 0 outside its utterances. It uses a 3pro model's own
 * counts and settings, and for any other method the built-in counts of word decoding.
 */
export function surprisalTrack(voice: Voice, model: Model, options: DetectOptions): Float32Array {
  const surprisalsOf =
    model.method === "3pro"
      ? featureSurprisals(model, decodingOf(voice, options), options)
      : featureSurprisals(DEFAULT_COUNTS, "word", {});
  const track = new Float32Array(voice.tracks.f0.length);
  for (const utterance of voice.utterances) {
    const frames = new UtteranceFrames(voice.tracks, utterance);
    frames.putBack(jointSurprisal(surprisalsOf(frames)), track);
  }
  return track;
}

export interface FrameTable {
  /** Each frame's centre in seconds. */
  readonly time: Float64Array;
  /** In Hz, 0 when unvoiced. */
  readonly f0: Float32Array;
  readonly energy: Float32Array;
  readonly tilt: Float32Array;
  readonly surprisal: Float32Array;
}

/** The frames of the first voice's channel, with the surprisal of every voice on that channel. */
export async function frameTable(source: Source, options: DetectOptions): Promise<FrameTable> {
  checkOptions(DETECT_OPTIONS, options);
  const model = await modelFor(options.model ? options : { ...options, method: "3pro" });
  const { voices } = await loadRecording(source, options);
  const { tracks } = voices[0];
  const utterances = voices.filter((voice) => voice.tracks === tracks).flatMap((voice) => voice.utterances);
  return {
    time: Float64Array.from(tracks.f0, (_, frame) => timeOfFrame(tracks, frame)),
    f0: tracks.f0,
    energy: tracks.energy,
    tilt: tracks.tilt,
    surprisal: surprisalTrack({ tracks, utterances, hasWords: true }, model, options),
  };
}
