import fc from "fast-check";
import { expect, test } from "vitest";
import { argMax, sum } from "../../src/common/statistics.js";
import { fillUnvoiced, findPeaks, minMaxNormalised, movingSum, smoothed } from "../../src/signal/contour.js";
import { designLowPass } from "../../src/signal/low-pass.js";
import { TRACK_NAMES } from "../../src/signal/tracks.js";
import { findSonorantSyllables, findSyllables } from "../../src/speech/syllables.js";
import { analyse, joined, noise, RATE, silence, syllables, tone } from "../support/sounds.js";

const sine = (hertz, options) => tone(0.5, hertz, { harmonics: [1], level: 0.5, ...options });

test.each([4000, 8000, 11_025, 22_050, 44_100, 44_101, 48_000, 96_000, 192_000])(
  "at %i Hz, a sine has the energy of Eq. 1 and a click keeps its time",
  (rate) => {
    expect(analyse(sine(1000, { rate }), { rate }).energy[25] / (200 * 0.125)).toBeCloseTo(1, 1);
    const click = new Float32Array(3 * rate).fill(1, 2.5 * rate, 2.5 * rate + 1);
    const { vowelBand, f0 } = analyse(click, { rate });
    expect([argMax(vowelBand), f0.length]).toEqual([250, 300]);
  },
);

test("sound above the analysed band does not fold into it", () => {
  expect(analyse(sine(6000, { rate: 44_100 }), { rate: 44_100 }).energy[25]).toBeLessThan(25e-5);
});

test("tilt and loudness agree with a plain DFT and mel filter bank", () => {
  const samples = tone(0.5, 200, { rate: 8000, harmonics: Array.from({ length: 17 }, (_, i) => i + 1) });
  const frame = samples
    .slice(1900, 2100)
    .map((value, i) => value * (0.54 - 0.46 * Math.cos((2 * Math.PI * (i + 0.5)) / 200)));
  const part = (wave, bin) => frame.reduce((total, value, i) => total + value * wave((2 * Math.PI * bin * i) / 256), 0);
  const power = Array.from({ length: 128 }, (_, bin) => part(Math.cos, bin) ** 2 + part(Math.sin, bin) ** 2);
  const mel = (hertz) => Math.log(1 + hertz / 700);
  const place = (bin) => (17 * (mel(bin * 31.25) - mel(60))) / (mel(3500) - mel(60));
  const bands = Array.from({ length: 16 }, (_, band) =>
    power.reduce((total, value, bin) => total + value * Math.max(0, 1 - Math.abs(place(bin) - band - 1)), 0),
  );
  const c1 = bands.reduce(
    (total, value, band) => total + Math.log(value) * Math.sqrt(2 / 16) * Math.cos((Math.PI * (band + 0.5)) / 16),
    0,
  );

  const { tilt, loudness } = analyse(samples, { rate: 8000 });
  // The resampler's low-pass takes a little off the top band.
  expect(tilt[25] / c1).toBeCloseTo(1, 1);
  expect(loudness[25] / bands.reduce((total, value) => total + value ** 0.3, 0)).toBeCloseTo(1, 1);
});

test("the tracks do not depend on how the audio is cut into blocks, or on what was analysed before", () => {
  const samples = joined(...Array(9).fill(joined(syllables(12, 0.3), noise(1.3, 0.002))));
  const whole = analyse(samples);
  fc.assert(
    fc.property(fc.integer({ min: 50, max: 200_000 }), (block) => {
      analyse(noise(0.7, 1), { rate: 22_050 });
      const cut = analyse(samples, { block });
      for (const name of TRACK_NAMES)
        expect(Buffer.from(cut[name].slice().buffer).equals(Buffer.from(whole[name].slice().buffer)), name).toBe(true);
    }),
    { seed: 1, numRuns: 5 },
  );
});

test.each([16_000, 44_100])("at %i Hz, 16-bit samples give exactly the tracks of their floats", (rate) => {
  const integers = Int16Array.from(syllables(4, 0.25), (value) => 32768 * value).fill(-32768, 5000, 5003);
  const floats = Float32Array.from(integers, (value) => value / 32768);
  expect(analyse(integers, { rate })).toEqual(analyse(floats, { rate }));
});

test.each([2000, 8000, 11_025, 16_000, 44_100, 768_000])("at %i Hz, no signal overflows the filter's sums", (rate) => {
  const { coefficients, taps } = designLowPass(rate, 8000, 0.45 * Math.min(rate, 8000), 11.6 / Math.min(rate, 8000));
  for (let first = 0; first < coefficients.length; first += taps) {
    const row = coefficients.subarray(first, first + taps);
    expect(sum(row)).toBe(2 ** 15);
    expect(sum(row.map(Math.abs)) * 2 ** 15).toBeLessThan(2 ** 31);
  }
});

test("floats 100 dB under full scale lose nothing, even just after a loud sound", () => {
  const faint = sine(1000, { level: 0.5e-5 });
  const { energy } = analyse(joined(sine(1000), silence(0.5), faint));
  expect(energy[125] / energy[25] / 1e-10).toBeCloseTo(1, 2);
});

test.each([0, 1e-6, 1, 2 ** 31])("every track is finite at a level of %d, however short the sound", (level) => {
  for (const seconds of [1 / RATE, 0.02, 1]) {
    const tracks = analyse(tone(seconds, 150, { level }));
    for (const name of TRACK_NAMES) expect(tracks[name].every(Number.isFinite), name).toBe(true);
  }
});

test.each([findSyllables, findSonorantSyllables])(
  "syllables are found at their swells, and none holds a pause (%#)",
  (find) => {
    const tracks = analyse(joined(silence(0.5), syllables(3, 0.3), silence(2), syllables(2, 0.3), silence(0.5)));
    const found = find(tracks, tracks);
    expect(found).toHaveLength(5);
    for (const [i, centre] of [0.65, 0.95, 1.25, 3.55, 3.85].entries()) {
      expect(Math.abs(found[i].nucleus - centre)).toBeLessThan(0.04);
      expect(found[i].end - found[i].start).toBeLessThan(0.35);
    }
  },
);

test.each([
  ["white noise", noise(20, 0.3)],
  ["dull noise", noise(20, 0.3, 0.98)],
  ["bursts of noise", joined(...Array(10).fill(joined(noise(0.3, 0.5), silence(0.4))))],
  ["bursts of dull noise", joined(...Array(10).fill(joined(noise(0.6, 0.5, 0.95), silence(0.4))))],
  ["a hum", tone(5, 100)],
  ["a low hum that starts and stops", joined(silence(1), tone(3, 60), silence(1))],
  ["a row of beeps", joined(...Array(6).fill(joined(silence(0.5), tone(0.3, 440, { harmonics: [1] }))))],
])("%s is not speech", (_, samples) => {
  expect(analyse(samples).activity.some(Boolean)).toBe(false);
});

test("unvoiced stretches are filled linearly, and held at the ends", () => {
  expect([...fillUnvoiced(Float32Array.of(0, 100, 0, 0, 130, 0))]).toEqual([100, 100, 110, 120, 130, 130]);
});

test("min-max normalisation runs from 0 to 1, and leaves a constant track at 0", () => {
  expect([...minMaxNormalised(Float32Array.of(2, 6, 3))]).toEqual([0, 1, 0.25]);
  expect([...minMaxNormalised(Float32Array.of(5, 5))]).toEqual([0, 0]);
});

test("the moving sum runs from -L/2 to L/2 - 1", () => {
  expect([...movingSum(Float32Array.of(1, 2, 4, 8, 16), 4)]).toEqual([3, 7, 15, 30, 28]);
});

test("a peak must rise far enough above the valley before it", () => {
  expect(findPeaks([0.5, 0, 0.5, 0.45, 0.6, 0.2, 0.25, 0.1, 1], 0.1)).toEqual([4, 8]);
});

test("smoothing has the stated width, and treats the ends as held level", () => {
  const bell = smoothed(new Float32Array(201).fill(1, 100, 101), 6);
  expect(Math.sqrt(bell.reduce((total, value, i) => total + value * (i - 100) ** 2, 0))).toBeCloseTo(6, 2);
  const values = Float32Array.of(1, 5, 2, 9, 3, 7);
  const held = smoothed(joined(Array(200).fill(1), values, Array(200).fill(7)), 4);
  for (const [i, value] of smoothed(values, 4).entries()) expect(value).toBeCloseTo(held[200 + i], 4);
});
