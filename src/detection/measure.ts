/** From a source's audio to the frame tracks of its channels. */
import { InputError } from "../common/errors.js";
import { Tracker } from "../signal/tracker.js";
import { FRAME_STEP, type FrameTracks } from "../signal/tracks.js";
import type { Progress } from "../speech/voice.js";
import { pitchRangeOf, type RecordingOptions } from "./options.js";
import { measureRounds, type RoundReceiver } from "./rounds.js";
import type { Audio, Source } from "./types.js";

/** How much two durations may differ, in seconds, and still be the same recording's. Codecs pad by less. */
const DURATION_TOLERANCE = 0.1;
/** In seconds. A longer recording repays the start of a second thread. */
const LONG = 1200;

export interface Channel {
  /** Counted from 1. */
  readonly number: number;
  readonly tracks: FrameTracks;
  readonly audio: Audio;
}

/** The channel that the options name, or those that differ, or the loudest of several that carry the same sound. */
export async function measureChannels(
  source: Source,
  options: RecordingOptions & { readonly jobs?: number },
  progress?: Progress,
): Promise<Channel[]> {
  const range = pitchRangeOf(options);
  const audio = await source.openAudio();
  const { duration = 0, path } = audio;
  const trackers = new Map<number, Tracker>();
  const receive: RoundReceiver = (number, round) => {
    if (round.first === 0) trackers.set(number, new Tracker(range, duration));
    trackers.get(number)?.add(round);
    if (duration) progress?.(Math.min(1, ((round.first + round.energy.length) * FRAME_STEP) / duration));
  };
  const thread = path && duration > LONG && options.jobs !== 1 && (await import("./rounds-thread.js"));
  if (!(thread && (await thread.measureRoundsOnThread(path, options.channel, receive)))) {
    await measureRounds(audio, () => source.openAudio(), options.channel, receive);
  }
  return [...trackers]
    .sort(([a], [b]) => a - b)
    .flatMap(([number, tracker]) =>
      tracker.duration ? { number, tracks: tracker.finish(audioStartOf(source, tracker.duration)), audio: source } : [],
    );
}

/** The channels of the source's other recordings. One that cannot be read is only noted, as it may not be needed. */
export async function measureOtherAudio({ otherAudio = [] }: Source, options: RecordingOptions) {
  const channels: Channel[] = [];
  const notes: string[] = [];
  for (const audio of otherAudio) {
    try {
      channels.push(...(await measureChannels(audio, options)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`The linked ${audio.name} is left out: ${error.message}`);
    }
  }
  return { channels, notes };
}

/** A part that Praat extracted with its times preserved keeps them in its TextGrid, but not in its sound file. */
function audioStartOf({ audioStart, document }: Source, duration: number): number {
  if (audioStart !== undefined) return audioStart;
  if (document?.format !== "textgrid") return 0;
  const misfitAsPart = Math.abs(document.end - document.start - duration);
  return misfitAsPart < Math.min(DURATION_TOLERANCE, Math.abs(document.end - duration)) ? document.start : 0;
}
