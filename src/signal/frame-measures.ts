/** Energy, tilt and the other measures that come from one 25 ms frame at a time. */
import { decibels, minus } from "./arithmetic.js";
import { ANALYSIS_RATE, HOP } from "./resampler.js";
import { bankRow, storeHammingWindow, TWIDDLES } from "./spectrum.js";
import { BAND_STEPS, MEL_BANDS, type TrackName } from "./tracks.js";
import { kernels, newBytes, newCurve, storeTable, withCurves, zeroPadded } from "./workspace.js";
import { written } from "./written.js";

export const FRAME_LENGTH = 200;
/** The kernel measures this many frames together. */
const GROUP = 8;

/** The bands end below the resampler's cutoff, so that 8 kHz recordings measure like any other. */
const [LOWEST, HIGHEST] = [60, 3500];
/** Bands are floored 60 dB below their sum, so that an empty one cannot dominate the tilt. */
const BAND_FLOOR = 1e-6;
const LOUDNESS_EXPONENT = 0.3;
/** The byte that stands for a band power of 1. It leaves 30 dB above a full-scale tone. */
const UNIT_LEVEL = 160;

const filter = bankRow.bind(undefined, ANALYSIS_RATE);

function melFilter(band: number): number[] {
  const step = Math.log((700 + HIGHEST) / (700 + LOWEST)) / (MEL_BANDS + 1);
  const edge = (index: number) => (700 + LOWEST) * Math.exp(index * step) - 700;
  return filter(
    edge(band),
    edge(band + 2),
    (hertz) => 1 - Math.abs(Math.log((700 + hertz) / (700 + LOWEST)) / step - band - 1),
  );
}

const SPECTRAL_SUMS = {
  vowelBand: filter(300, 2300),
  /** Where the lowest harmonics lie, even after a telephone line: the energy in YAAPT's NLFER. */
  lowBand: filter(90, 1000),
  plain: filter(0, HIGHEST),
  /** Fant's pre-emphasis for SPLH. */
  boosted: filter(0, HIGHEST, (hertz) => (1 + (hertz / 200) ** 2) / (1 + (hertz / 5000) ** 2)),
};
const sumCount = Object.keys(SPECTRAL_SUMS).length;

const bandNumbers = Array.from({ length: MEL_BANDS }, (_, band) => band);
const window = storeHammingWindow(FRAME_LENGTH);
const bank = storeTable([...bandNumbers.map(melFilter), ...Object.values(SPECTRAL_SUMS)].flat());
/** Row 1 of the orthonormal cosine transform, turned from base-2 to natural logarithms. */
const cosine = storeTable(
  bandNumbers.map((band) => Math.LN2 * Math.sqrt(2 / MEL_BANDS) * Math.cos((Math.PI * (band + 0.5)) / MEL_BANDS)),
);

export type FrameMeasures = Record<Exclude<TrackName, "f0" | "periodicity"> | "lowBand", Float32Array> & {
  readonly bands: Uint8Array;
};

/** Reused, since arrays for each round would pile up as garbage. */
const kept = { curves: new Float32Array(0), bands: new Uint8Array(0) };

/** Measures `count` frames, the first of which begins at sample 0. The result is valid until the next call. */
export function measureFrames(samples: Float32Array, count: number): FrameMeasures {
  return withCurves(() => {
    const room = count + GROUP;
    // Frames past the end share a transform with real ones, so they must not hold an earlier recording.
    const signal = zeroPadded(samples.subarray(0, (count - 1) * HOP + FRAME_LENGTH), 0, (GROUP + 1) * HOP);
    const output = newCurve((4 + sumCount) * room);
    const levels = newBytes(MEL_BANDS * room);
    // biome-ignore format: the arguments read better in groups
    kernels.measureFrames(
      output.byteOffset, room * output.BYTES_PER_ELEMENT,
      signal.byteOffset, count, HOP, FRAME_LENGTH, window, TWIDDLES,
      bank, MEL_BANDS, sumCount, BAND_FLOOR, cosine, LOUDNESS_EXPONENT,
      levels.byteOffset, BAND_STEPS, UNIT_LEVEL,
    );
    kept.curves = written(kept.curves, output, 0);
    kept.bands = written(kept.bands, levels, 0);
    const [energy, envelope, tilt, loudness, vowelBand, lowBand, plain, emphasis] = Array.from(
      { length: 4 + sumCount },
      (_, row) => kept.curves.subarray(row * room, row * room + count),
    );
    // That row holds the boosted level until now.
    emphasis.set(minus(decibels(emphasis), decibels(plain)));
    const bands = kept.bands.subarray(0, MEL_BANDS * count);
    return { bands, energy, envelope, tilt, loudness, vowelBand, lowBand, emphasis };
  });
}
