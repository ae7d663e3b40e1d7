/** Energy, tilt and the other measures that come from one 25 ms frame at a time. */
import { ANALYSIS_RATE, HOP } from "./resampler.js";
import { BINS, FFT_SIZE, FRAME_LANES, POWER_LANES, storeHammingWindow, transformFrames } from "./spectrum.js";
import { kernels, LANES, reserve, reserveLanes, storeTable } from "./workspace.js";

export const FRAME_LENGTH = 200;
/** The most frames that one call measures. */
export const MAX_FRAMES = 512;

const MEL_BANDS = 16;
/** The bands end below the resampler's cutoff, so that 8 kHz recordings measure like any other. */
const MEL_RANGE = [60, 3500];
/** Bands are floored 60 dB below their sum, so that an empty one cannot dominate the tilt. */
const BAND_FLOOR = 1e-6;
const LOUDNESS_EXPONENT = 0.3;

const toMel = (hertz: number) => Math.log(1 + hertz / 700);
const [LOWEST_MEL, HIGHEST_MEL] = MEL_RANGE.map(toMel);

function melTriangle(band: number): (hertz: number) => number {
  const positionOf = (hertz: number) => ((toMel(hertz) - LOWEST_MEL) / (HIGHEST_MEL - LOWEST_MEL)) * (MEL_BANDS + 1);
  return (hertz) => Math.max(0, 1 - Math.abs(positionOf(hertz) - band - 1));
}

/** The weight of each frequency in the sums that are taken straight from the power spectrum. */
const SPECTRAL_SUMS = {
  vowelBand: (hertz: number) => Number(hertz >= 300 && hertz <= 2300),
  /** Where the lowest harmonics lie, even after a telephone line: the energy in YAAPT's NLFER. */
  lowBand: (hertz: number) => Number(hertz >= 90 && hertz <= 1000),
  plain: (hertz: number) => Number(hertz <= MEL_RANGE[1]),
  /** Fant's pre-emphasis for SPLH. */
  boosted: (hertz: number) => (hertz <= MEL_RANGE[1] ? (1 + (hertz / 200) ** 2) / (1 + (hertz / 5000) ** 2) : 0),
};

function storeFilterBank(weightings: readonly ((hertz: number) => number)[]): number {
  const rows = weightings.map((weightOf) => {
    const weights = Array.from({ length: BINS }, (_, bin) => weightOf((bin * ANALYSIS_RATE) / FFT_SIZE));
    const first = weights.findIndex((weight) => weight > 0);
    const used = weights.slice(first, weights.findLastIndex((weight) => weight > 0) + 1);
    return [first, used.length, ...used];
  });
  return storeTable(Float32Array, rows.flat());
}

const window = storeHammingWindow(FRAME_LENGTH);
const melBank = storeFilterBank(Array.from({ length: MEL_BANDS }, (_, band) => melTriangle(band)));
const sumBank = storeFilterBank(Object.values(SPECTRAL_SUMS));
/** Row 1 of the orthonormal cosine transform, turned from base-2 to natural logarithms. */
const firstCosine = storeTable(Float32Array, [
  0,
  MEL_BANDS,
  ...Array.from(
    { length: MEL_BANDS },
    (_, band) => Math.LN2 * Math.sqrt(2 / MEL_BANDS) * Math.cos((Math.PI * (band + 0.5)) / MEL_BANDS),
  ),
]);

const signal = reserve(Float32Array, MAX_FRAMES * HOP + FRAME_LENGTH);
const bands = reserveLanes(MEL_BANDS);
const sums = reserve(Float32Array, 4 * MAX_FRAMES);
const [vowelBand, lowBand, plain, boosted] = [0, 1, 2, 3].map((row) => sums.subarray(row * MAX_FRAMES));
const [energy, rectified, tilt, loudness, emphasis] = [0, 1, 2, 3, 4].map(() => reserve(Float32Array, MAX_FRAMES));
const MEASURES = { energy, rectified, tilt, loudness, emphasis, vowelBand, lowBand };

export type FrameMeasures = typeof MEASURES;

/** Measures `count` frames, the first of which begins at sample 0. The result is valid until the next call. */
export function measureFrames(samples: Float32Array, count: number): FrameMeasures {
  signal.set(samples.subarray(0, (count - 1) * HOP + FRAME_LENGTH));
  // Frames past the end share a transform with real ones, so they must not hold an earlier recording.
  signal.fill(0, (count - 1) * HOP + FRAME_LENGTH, (count + 2 * LANES) * HOP + FRAME_LENGTH);
  for (let frame = 0; frame < count; frame += 2 * LANES) {
    measureWaveforms(FRAME_LANES[0], frame);
    measureWaveforms(FRAME_LANES[1], frame + LANES);
    transformFrames(window, FRAME_LENGTH);
    measureSpectra(POWER_LANES[0], frame);
    measureSpectra(POWER_LANES[1], frame + LANES);
  }
  for (let frame = 0; frame < count; frame++) {
    emphasis[frame] = plain[frame] > 0 ? 10 * Math.log10(boosted[frame] / plain[frame]) : 0;
  }
  return MEASURES;
}

function addressOf(track: Float32Array, frame: number): number {
  return track.byteOffset + frame * Float32Array.BYTES_PER_ELEMENT;
}

function measureWaveforms(lanes: number, frame: number): void {
  const start = frame * HOP;
  kernels.gatherFrames(lanes, signal.byteOffset, start, start + HOP, start + 2 * HOP, start + 3 * HOP, FRAME_LENGTH);
  kernels.sumOfSquares(addressOf(energy, frame), lanes, FRAME_LENGTH);
  kernels.rectifiedSum(addressOf(rectified, frame), lanes, window, FRAME_LENGTH);
}

function measureSpectra(power: number, frame: number): void {
  kernels.weightedSums(addressOf(sums, frame), MAX_FRAMES * Float32Array.BYTES_PER_ELEMENT, power, sumBank, 4);
  kernels.weightedSums(bands, LANES * Float32Array.BYTES_PER_ELEMENT, power, melBank, MEL_BANDS);
  kernels.logarithms(bands, MEL_BANDS, BAND_FLOOR);
  kernels.weightedSums(addressOf(tilt, frame), 0, bands, firstCosine, 1);
  kernels.sumOfExponentials(addressOf(loudness, frame), bands, MEL_BANDS, LOUDNESS_EXPONENT);
}
