import { join } from "node:path";
import { expect, test } from "vitest";
import { pitchErrors } from "../../bench/pitch-errors.js";
import { SHARED, testWith } from "../support/environment.js";
import { analyse, EXAMPLE, joined, noise, readSound, silence, tone } from "../support/sounds.js";

const worstError = (f0, truthAt) =>
  Math.max(...f0.slice(5, -5).map((hertz, i) => Math.abs(hertz / truthAt((i + 5) / 100) - 1)));

test.each([62, 80, 110, 165, 233, 310, 420, 470, 530, 595])(
  "a voice at %i Hz is tracked within one percent",
  (hertz) => {
    expect(worstError(analyse(tone(0.6, hertz)).f0, () => hertz)).toBeLessThan(0.01);
  },
);

test.each([70, 100, 220, 440, 580])("a pure tone at %i Hz is tracked within one percent", (hertz) => {
  expect(worstError(analyse(tone(0.6, hertz, { harmonics: [1] })).f0, () => hertz)).toBeLessThan(0.01);
});

test("a glide over three octaves is followed without a jump", () => {
  const glide = (time) => 72 * 2 ** time;
  expect(worstError(analyse(tone(3, glide)).f0, glide)).toBeLessThan(0.02);
});

test("a fundamental that a telephone has cut off is found", () => {
  expect(worstError(analyse(tone(0.6, 110, { harmonics: [3, 4, 5, 6, 7, 8] })).f0, () => 110)).toBeLessThan(0.01);
});

test.each([45, 750, 950])("a wider range reaches %i Hz", (hertz) => {
  expect(worstError(analyse(tone(0.8, hertz), { floor: 40, ceiling: 1000 }).f0, () => hertz)).toBeLessThan(0.015);
});

test("a voice with no pause is tracked without a seam", () => {
  const vibrato = (time) => 200 + 30 * Math.sin(3 * time);
  expect(worstError(analyse(tone(50, vibrato, { harmonics: [1, 2, 3] })).f0, vibrato)).toBeLessThan(0.01);
});

test("silence is unvoiced, and noise nearly always", () => {
  expect(analyse(silence(1)).f0.some(Boolean)).toBe(false);
  expect(analyse(noise(5, 0.3)).f0.filter(Boolean).length).toBeLessThan(10);
});

test("voicing depends neither on silence around the speech nor on a neighbour 20 dB louder", async () => {
  const { samples, sampleRate: rate } = await readSound(EXAMPLE);
  const quiet = samples.subarray(0, 7 * rate).map((value) => value / 10);
  const alone = analyse(quiet, { rate }).f0;
  for (const neighbour of [new Float32Array(30 * rate), samples.subarray(0, 7 * rate)]) {
    const among = analyse(joined(neighbour, quiet, neighbour), { rate }).f0.subarray((100 * neighbour.length) / rate);
    expect(alone.filter((hertz, i) => hertz > 0 !== among[i] > 0).length / alone.length).toBeLessThan(0.015);
  }
});

testWith("shared")("against a laryngograph, gross error is at most 1.5% and voicing error 5.5%", async () => {
  const { gross, voicing } = await pitchErrors(join(SHARED, "speech/pitch-fda"));
  expect(gross).toBeLessThanOrEqual(0.015);
  expect(voicing).toBeLessThanOrEqual(0.055);
});
