/** The curves and the sound of each passage. */

import { rounded } from "../common/rounding.js";
import type { Span } from "../common/span.js";
import { mean } from "../common/statistics.js";
import type { Detector } from "../detection/detector.js";
import { surprisalTrack } from "../detection/frames.js";
import type { RecordedVoice } from "../detection/types.js";
import { FRAME_STEP, framesOf, timeOfFrame } from "../signal/tracks.js";
import { encodeAdpcm } from "./adpcm.js";
import { cutClips } from "./clips.js";
import type { SignalData } from "./page-data.js";

/** Frames on each side over which the drawn surprisal is averaged: single frames jump too much to be read. */
const SMOOTHING = 2;

/** Reads the audio a second time, since detection keeps only its frame tracks. */
export async function* signalsOf(
  passages: readonly Span[],
  voice: RecordedVoice,
  { model, options }: Detector,
): AsyncGenerator<SignalData> {
  if (passages.length === 0) return;
  const { tracks } = voice;
  const surprisal = surprisalTrack(voice, model, options);
  const inAudio = passages.map(({ start, end }) => ({ start: start - tracks.start, end: end - tracks.start }));
  let index = 0;
  for await (const clip of cutClips(await voice.audio.openAudio(), voice.channel, inAudio)) {
    const { from, to } = framesOf(tracks, passages[index++]);
    yield {
      start: timeOfFrame(tracks, from),
      step: FRAME_STEP,
      pitch: Array.from(tracks.f0.subarray(from, to), (hertz) => rounded(hertz, 1)),
      surprisal: smoothed(surprisal.subarray(from, to)),
      audio: Buffer.from(encodeAdpcm(clip)).toString("base64"),
    };
  }
}

function smoothed(curve: Float32Array): number[] {
  return Array.from(curve, (_, i) => rounded(mean(curve.subarray(Math.max(0, i - SMOOTHING), i + SMOOTHING + 1)), 2));
}
