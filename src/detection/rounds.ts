/** A pass over the audio, which gives the measured frames of each channel that is worth analysing. */
import type { AudioStream, Samples } from "../audio/stream.js";
import { InputError } from "../common/errors.js";
import { ChannelComparison } from "../signal/channel-comparison.js";
import { Framer, type Round } from "../signal/framer.js";

/** `channel` is counted from 1. A round that begins at frame 0 starts its channel afresh. */
export type RoundReceiver = (channel: number, round: Round) => void;

/**
 * Measures the channel that is named. With none named, one stands for all while they carry the same sound, and when
 * they turn out not to, the pass starts again. So only the channels that get a last round count.
 */
export async function measureRounds(
  audio: AudioStream,
  reopen: () => Promise<AudioStream>,
  named: number | undefined,
  receive: RoundReceiver,
): Promise<void> {
  const { sampleRate, channelCount } = audio;
  if (named || channelCount === 1) return void (await pass(audio, [named ?? 1], receive));
  const comparison = new ChannelComparison(sampleRate, channelCount);
  if (await pass(audio, [1], receive, (block) => comparison.push(block).differ || comparison.loudest !== 1)) return;
  const { differ, loudest } = comparison;
  if (!differ) {
    const again = new ChannelComparison(sampleRate, channelCount);
    if (await pass(await reopen(), [loudest], receive, (block) => again.push(block).differ)) return;
  }
  const all = Array.from({ length: channelCount }, (_, index) => index + 1);
  await pass(await reopen(), all, receive);
}

/** Resolves to whether it reached the end. */
async function pass(
  { sampleRate, channelCount, blocks }: AudioStream,
  channels: readonly number[],
  receive: RoundReceiver,
  shouldStop?: (block: readonly Samples[]) => boolean,
): Promise<boolean> {
  let framers: Framer[] | undefined;
  // Whatever can fail does so inside the loop, since leaving it is what releases the file.
  for await (const block of blocks) {
    if (channels[0] > channelCount) {
      throw new InputError(`There is no channel ${channels[0]}: the audio has ${channelCount}. Leave out --channel.`);
    }
    if (shouldStop?.(block)) return false;
    if (block[0].length === 0) continue;
    framers ??= channels.map((channel) => new Framer(sampleRate, (round) => receive(channel, round)));
    for (const [i, framer] of framers.entries()) framer.push(block[channels[i] - 1]);
  }
  if (!framers) throw new InputError("The audio holds no samples. Save or export the recording again.");
  for (const framer of framers) framer.finish();
  return true;
}
