import type { AudioStream } from "./stream.js";

/** The mean of all channels. */
export function mixedDown({ sampleRate, channelCount, duration, blocks }: AudioStream): AudioStream {
  async function* mixed() {
    for await (const block of blocks) {
      const mix = new Float32Array(block[0].length);
      for (const samples of block) {
        const gain = (samples instanceof Int16Array ? 1 / 32768 : 1) / channelCount;
        for (let i = 0; i < mix.length; i++) mix[i] += gain * samples[i];
      }
      yield [mix];
    }
  }
  return { sampleRate, channelCount: 1, duration, blocks: mixed() };
}
