/** From a source's audio to the frame tracks of its channels. */
import { InputError } from "../common/errors.js";
import { Analyser } from "../signal/analyser.js";
import type { FrameTracks } from "../signal/tracks.js";
import type { Progress } from "../speech/voice.js";
import { pitchRangeOf, type RecordingOptions } from "./options.js";
import type { Audio, Source } from "./types.js";

/** How much two durations may differ, in seconds, and still be the same recording's. Codecs pad by less. */
const DURATION_TOLERANCE = 0.1;

export interface Channel {
  /** Counted from 1. */
  readonly number: number;
  readonly tracks: FrameTracks;
  readonly audio: Audio;
}

/** Every channel, or the one that the options name. */
export async function measureChannels(
  source: Source,
  options: RecordingOptions,
  progress?: Progress,
): Promise<Channel[]> {
  const audio = await source.openAudio();
  const { sampleRate, channelCount, duration } = audio;
  const numbers = options.channel ? [options.channel] : Array.from({ length: channelCount }, (_, i) => i + 1);
  let analysers: Analyser[] = [];
  let sampleCount = 0;
  // Whatever can fail does so inside the loop, since leaving it is what releases the file.
  for await (const block of audio.blocks) {
    if (numbers[0] > channelCount) {
      throw new InputError(`There is no channel ${numbers[0]}: the audio has ${channelCount}. Leave out --channel.`);
    }
    if (sampleCount === 0) analysers = numbers.map(() => new Analyser(sampleRate, pitchRangeOf(options), duration));
    for (let i = 0; i < numbers.length; i++) analysers[i].push(block[numbers[i] - 1]);
    sampleCount += block[0].length;
    if (duration) progress?.(Math.min(1, sampleCount / sampleRate / duration));
  }
  if (sampleCount === 0) throw new InputError("The audio holds no samples. Save or export the recording again.");
  const start = audioStartOf(source, sampleCount / sampleRate);
  return numbers.map((number, i) => ({ number, tracks: analysers[i].finish(start), audio: source }));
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
