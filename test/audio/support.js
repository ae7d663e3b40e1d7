import { execFileSync } from "node:child_process";
import { openAudio } from "../../src/audio/open.js";

/** A whole recording as floats, one array a channel. */
export async function decode(path) {
  const { sampleRate, channelCount, duration, blocks } = await openAudio(path);
  const channels = Array.from({ length: channelCount }, () => []);
  for await (const block of blocks) {
    for (const [i, samples] of block.entries()) {
      const scale = samples instanceof Int16Array ? 1 / 32768 : 1;
      for (const sample of samples) channels[i].push(sample * scale);
    }
  }
  return { sampleRate, duration, channels };
}

/** Runs ffmpeg, whose arguments are given as text but for the output's path, and returns that path. */
export function ffmpeg(text, output) {
  execFileSync("ffmpeg", ["-v", "error", "-y", ...text.split(" "), output]);
  return output;
}

/** The same, for what ffmpeg writes when it cannot seek back to complete the header. */
export function ffmpegPiped(text) {
  return execFileSync("ffmpeg", ["-v", "error", ...text.split(" "), "-"], { maxBuffer: 1e8 });
}

export function largestDifference(a, b) {
  if (a.length !== b.length) throw new Error(`The lengths differ: ${a.length} and ${b.length}.`);
  return a.reduce((largest, value, i) => Math.max(largest, Math.abs(value - b[i])), 0);
}

export function chunk(id, content, size = content.length) {
  const header = Buffer.from(`${id}....`);
  header.writeUInt32LE(size, 4);
  return Buffer.concat([header, content]);
}

/** A WAV file around the bytes of a typed array. */
export function wav(samples, { rate = 16000, channels = 1, before = [], after = [], dataSize } = {}) {
  const size = samples.BYTES_PER_ELEMENT;
  const format = Buffer.alloc(16);
  format.writeUInt16LE(samples instanceof Float32Array ? 3 : 1, 0);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(rate, 4);
  format.writeUInt16LE(channels * size, 12);
  format.writeUInt16LE(8 * size, 14);
  const data = chunk("data", Buffer.from(samples.buffer), dataSize);
  return chunk("RIFF", Buffer.concat([Buffer.from("WAVE"), chunk("fmt ", format), ...before, data, ...after]));
}
