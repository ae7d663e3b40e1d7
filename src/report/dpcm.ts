/**
 * The page's sound: differential coding at four bits a sample, with a step size for each 2 ms. Unlike MP3 or Opus it
 * adds no delay, so a word is cut on its very sample, and a kernel codes an hour in a tenth of a second.
 */
import { mean } from "../common/statistics.js";

/** Samples a second. */
export const CLIP_RATE = 16_000;
export const BLOCK_SAMPLES = 32;
/** The step as a float of 5 + 3 bits. Then the samples' changes in steps: 16 in the low halves, and 16 in the high. */
export const BLOCK_BYTES = 17;

const HALF = BLOCK_SAMPLES / 2;
const PEAK = 0.8;

/** Any run of blocks, with its peak brought near full scale, so that a quiet recording is as clear as a loud one. */
export function decodeDpcm(bytes: Uint8Array): Float32Array<ArrayBuffer> {
  const samples = new Float32Array((bytes.length / BLOCK_BYTES) * BLOCK_SAMPLES);
  let value = 0;
  for (let at = 0, next = 0; at < bytes.length; at += BLOCK_BYTES) {
    const step = 2 ** ((bytes[at] >> 3) - 24) * (1 + (bytes[at] & 7) / 8);
    for (let i = 0; i < BLOCK_SAMPLES; i++) {
      value += step * ((bytes[at + 1 + (i % HALF)] << (i < HALF ? 28 : 24)) >> 28);
      samples[next++] = value;
    }
  }
  // The value before the first block is unknown, and an offset is not heard.
  const offset = mean(samples);
  const peak = samples.reduce((highest, sample) => Math.max(highest, Math.abs(sample - offset)), 1e-4);
  return samples.map((sample) => (PEAK * (sample - offset)) / peak);
}
