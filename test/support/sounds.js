/** Sounds whose right analysis is known. */
import { join } from "node:path";
import { openAudio } from "../../src/audio/open.js";
import { seededRandom } from "../../src/common/random.js";
import { Framer } from "../../src/signal/framer.js";
import { Tracker } from "../../src/signal/tracker.js";

export const RATE = 16_000;
export const EXAMPLE = join(import.meta.dirname, "../../fixtures/example.wav");

/** A harmonic tone. `pitch` and `level` are numbers, or functions of the time in seconds. */
export function tone(seconds, pitch, { level = 0.2, rate = RATE, harmonics = [1, 2, 3, 4, 5, 6, 7, 8] } = {}) {
  const at = (value, time) => (typeof value === "function" ? value(time) : value);
  let phase = 0;
  return Float32Array.from({ length: Math.round(seconds * rate) }, (_, i) => {
    const hertz = at(pitch, i / rate);
    phase += (2 * Math.PI * hertz) / rate;
    const audible = harmonics.filter((harmonic) => harmonic * hertz < rate / 2);
    return at(level, i / rate) * audible.reduce((total, harmonic) => total + Math.sin(harmonic * phase) / harmonic, 0);
  });
}

/** A tone that swells and fades `count` times, like syllables of `seconds` each. */
export function syllables(count, seconds) {
  return tone(count * seconds, 150, { level: (time) => 0.3 * Math.sin((Math.PI * time) / seconds) ** 2 });
}

/** White noise, or a duller one when `pole` is near 1. */
export function noise(seconds, level, pole = 0) {
  const random = seededRandom(1);
  let last = 0;
  return silence(seconds).map(() => {
    last = pole * last + Math.sqrt(1 - pole ** 2) * level * (2 * random() - 1);
    return last;
  });
}

export function silence(seconds) {
  return new Float32Array(Math.round(seconds * RATE));
}

export function joined(...sounds) {
  return Float32Array.from(sounds.flatMap((sound) => [...sound]));
}

export function analyse(samples, { rate = RATE, floor = 60, ceiling = 600, block = Infinity } = {}) {
  const tracker = new Tracker({ floor, ceiling });
  const framer = new Framer(rate, (round) => tracker.add(round));
  for (let from = 0; from < samples.length; from += block) framer.push(samples.subarray(from, from + block));
  framer.finish();
  return tracker.finish(0);
}

/** The first channel of a 16-bit file. */
export async function readSound(path) {
  const { sampleRate, blocks } = await openAudio(path);
  const parts = [];
  for await (const [block] of blocks) parts.push(Float32Array.from(block, (value) => value / 32768));
  return { samples: joined(...parts), sampleRate };
}
