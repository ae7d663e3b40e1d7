/** Sounds to mix into speech, at any level. */
import type { Random } from "../../src/common/random.js";
import { standardDeviation } from "../../src/common/statistics.js";
import { type Clip, RATE } from "./clips.js";

/** `others` is speech that the set does not hold. */
export type Noise = (length: number, random: Random, others: readonly Clip[]) => Float32Array;

/** In radians a second. */
const VIBRATO_SPEED = 35;
const SCALE = [0, 2, 4, 5, 7, 9, 11];

/** One held random value an octave, each renewed half as often as the one before (Voss). */
export const pinkNoise: Noise = (length, random) => {
  const noise = new Float32Array(length);
  for (let hold = 1; hold <= 512; hold *= 2) {
    for (let i = 0, value = 0; i < length; i++) {
      if (i % hold === 0) value = random() - 0.5;
      noise[i] += value;
    }
  }
  return noise;
};

export const babble =
  (talkers: number): Noise =>
  (length, random, others) => {
    const noise = new Float32Array(length);
    for (let talker = 0; talker < talkers; talker++) {
      for (let start = -Math.floor(random() * RATE); start < length; ) {
        const [speech] = others[Math.floor(random() * others.length)].channels;
        const gain = 1 / standardDeviation(speech);
        const end = Math.min(length, start + speech.length);
        for (let i = Math.max(0, start); i < end; i++) noise[i] += gain * speech[i - start];
        start = end;
      }
    }
    return noise;
  };

/** A bass, three notes of a chord and a tune, each with its own instrument and pace, in a random key and tempo. */
export const music: Noise = (length, random) => {
  const noise = new Float32Array(length);
  const [key, beat] = [55 * 2 ** (1.5 * random()), Math.round(RATE * (0.2 + 0.4 * random()))];
  const chord = 2 ** Math.floor(3 * random());
  for (const [octave, beats] of [
    [0, 2],
    [1, chord],
    [1, chord],
    [2, chord],
    [2, 1],
  ]) {
    const [slope, duration, gain] = [0.7 + 1.3 * random(), beats * beat, 2 ** (2 * random())];
    const wave = periodOf(8, (harmonic) => gain * (0.5 + random()) * harmonic ** -slope, random);
    const fade = Math.exp((-6 * random() ** 2) / RATE);
    const vibrato = random() < 0.2 ? 0.01 * random() : 0;
    for (let start = -Math.floor(random() * beats) * beat; start < length; start += duration) {
      const hertz = key * 2 ** (octave + SCALE[Math.floor(random() * SCALE.length)] / 12);
      for (let i = Math.max(0, -start), level = 1; i < Math.min(duration, length - start); i++, level *= fade) {
        const time = i / RATE + (vibrato && (vibrato * Math.sin((VIBRATO_SPEED * i) / RATE)) / VIBRATO_SPEED);
        noise[start + i] += level * Math.min(1, i / 160, (duration - i) / 320) * sampleOf(wave, hertz * time);
      }
    }
  }
  return noise;
};

/** Mains a little off its nominal frequency, with harmonics that fall by `slope` dB an octave, give or take 6 dB. */
export function mains(nominal: number, harmonics: number, slope: number): Noise {
  return (length, random) => {
    const hertz = nominal + 0.1 * (random() - 0.5);
    const wave = periodOf(harmonics, (harmonic) => harmonic ** (-slope / 6) * 2 ** (2 * random() - 1), random);
    return new Float32Array(length).map((_, i) => sampleOf(wave, (hertz * i) / RATE));
  };
}

const PERIOD = 1024;

/** One period, and the first sample of the next, of harmonics in random phase. */
function periodOf(harmonics: number, amplitudeOf: (harmonic: number) => number, random: Random): Float32Array {
  const wave = new Float32Array(PERIOD + 1);
  for (let harmonic = 1; harmonic <= harmonics; harmonic++) {
    const [amplitude, phase] = [amplitudeOf(harmonic), random()];
    for (let i = 0; i <= PERIOD; i++) wave[i] += amplitude * Math.sin(2 * Math.PI * ((harmonic * i) / PERIOD + phase));
  }
  return wave;
}

function sampleOf(wave: Float32Array, cycles: number): number {
  const position = (cycles - Math.floor(cycles)) * PERIOD;
  const below = Math.floor(position);
  return wave[below] + (position - below) * (wave[below + 1] - wave[below]);
}
