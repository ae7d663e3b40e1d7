import { expect, test } from "vitest";
import { babble, mains, music } from "../../bench/degradations/noises.js";
import { seededRandom } from "../../src/common/random.js";
import { mean, standardDeviation } from "../../src/common/statistics.js";
import { cancelHum } from "../../src/signal/hum.js";
import { VOICE } from "../../src/signal/tracks.js";
import { analyse, EXAMPLE, joined, noise, RATE, readSound, silence, tone } from "../support/sounds.js";

const { samples: speech, sampleRate } = await readSound(EXAMPLE);
const clean = analyse(speech, { rate: sampleRate });

function mixed(other, signalToNoise) {
  const gain = (standardDeviation(speech) / standardDeviation(other)) * 10 ** (-signalToNoise / 20);
  const samples = speech.map((sample, i) => sample + gain * other[i]);
  return analyse(samples, { rate: sampleRate });
}

/** The share of the clean speech's voiced frames whose pitch is found within 10%. */
function pitchKept({ f0 }) {
  const voiced = [...clean.f0.keys()].filter((frame) => clean.activity[frame] === VOICE);
  return mean(voiced.map((frame) => Number(Math.abs(f0[frame] / clean.f0[frame] - 1) < 0.1)));
}

const swelling = (seconds) => (time) => 0.3 * Math.sin((Math.PI * time) / seconds) ** 2;

test.each([
  ["a hum at 60 Hz", mains(60, 4, 6)],
  ["a buzz at 50 Hz", mains(50, 60, 3)],
  ["a buzz from a grid that runs fast", mains(50.25, 40, 0)],
])("%s, as loud as the speech, is cancelled", (_, hum) => {
  expect(sampleRate).toBe(RATE);
  expect(pitchKept(mixed(hum(speech.length, seededRandom(1)), 0))).toBeGreaterThan(0.95);
});

test.each([
  ["a steady tone at a harmonic of the mains", tone(3, 100, { rate: 8000 })],
  ["such a tone that swells", tone(3, 120, { rate: 8000, level: (time) => 0.05 + swelling(0.5)(time) })],
  ["noise", noise(3, 0.1, 0.9)],
])("%s is no hum, and stays as it is", (_, samples) => {
  const copy = samples.slice();
  cancelHum(copy);
  expect(copy.every((sample, i) => sample === samples[i])).toBe(true);
});

test.each([
  ["music", music],
  ["babble", babble(6)],
])("the pitch is followed under %s", (_, noiseOf) => {
  const others = [0.7, 0.85, 1.3].map((speed) => ({
    channels: [new Float32Array(speech.length / speed).map((_, i) => speech.at(-1 - i * speed))],
  }));
  expect(pitchKept(mixed(noiseOf(speech.length, seededRandom(1), others), 4))).toBeGreaterThan(0.8);
});

test("a child's peaks are followed above the default ceiling, but not above one that the user set", () => {
  const pitch = (time) => 430 + 350 * Math.exp(-(((time - 1) / 0.15) ** 2));
  const samples = tone(2, pitch, { level: (time) => 0.01 + swelling(0.4)(time) });
  expect(analyse(samples).f0[100] / 780).toBeCloseTo(1, 1);
  expect(Math.max(...analyse(samples, { ceiling: 650 }).f0)).toBeLessThan(670);
});

test("an adult who speaks straight after a child keeps his pitch", () => {
  const level = swelling(0.3);
  const { f0 } = analyse(
    joined(
      tone(2.4, (time) => 430 + 20 * time, { level }),
      tone(0.9, (time) => 120 - 9 * time, { level }),
    ),
  );
  expect([f0[45] / 439, f0[285] / 116]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
});

test("a whisper is speech without pitch", () => {
  const syllable = (pole) => noise(0.25, 1, pole).map((sample, i) => sample * swelling(0.25)(i / RATE));
  const { activity, f0 } = analyse(joined(silence(0.3), ...[0.9, 0, 0.8, -0.5, 0.9, 0.3].map(syllable), silence(0.3)));
  expect([42, 67, 92, 117, 142, 167].map((frame) => activity[frame])).toEqual(Array(6).fill(VOICE));
  expect([activity[5], Math.max(...f0)]).toEqual([0, 0]);
});
