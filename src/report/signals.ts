/** The curves and the sound of each passage. */

import type { Span } from "../common/span.js";
import type { Detector } from "../detection/detector.js";
import { surprisalTrack } from "../detection/frames.js";
import type { RecordedVoice } from "../detection/types.js";
import { FRAME_STEP, framesOf, timeOfFrame } from "../signal/tracks.js";
import { cutClips } from "./clips.js";
import type { SignalText } from "./page-data.js";

/** Reads the audio a second time, since detection keeps only its frame tracks. */
export async function* signalsOf(
  passages: readonly Span[],
  voice: RecordedVoice,
  { model, options }: Detector,
): AsyncGenerator<SignalText> {
  if (passages.length === 0) return;
  const { tracks } = voice;
  const surprisal = surprisalTrack(voice, model, options);
  const inAudio = passages.map(({ start, end }) => ({ start: start - tracks.start, end: end - tracks.start }));
  let index = 0;
  for await (const { lead, bytes } of cutClips(await voice.audio.openAudio(), voice.channel, inAudio)) {
    const { from, to } = framesOf(tracks, passages[index++]);
    const fields = [tracks.f0.subarray(from, to), surprisal.subarray(from, to), bytes];
    yield [timeOfFrame(tracks, from), FRAME_STEP, lead, ...fields.map(base64Of)].join(" ");
  }
}

function base64Of({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("base64");
}
