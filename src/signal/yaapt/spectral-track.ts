/** YAAPT's spectral stage: a coarse but robust pitch track from the spectral harmonics correlation (SHC). */
import { above, absolute, atLeast, type Curve, exp2, log2, minus, over, plus, times } from "../arithmetic.js";
import { fillUnvoiced } from "../contour.js";
import { FFT_SIZE, storeHammingWindow, TWIDDLES } from "../spectrum.js";
import { positiveMedian } from "../summaries.js";
import { joined, kernels, storeTable } from "../workspace.js";
import { candidatesOf, cheapestPath, peaksFrom } from "./candidates.js";
import { MAX_STRETCH } from "./energy-ratio.js";
import { type PitchRange, WIDEST_RANGE } from "./range.js";
import { PITCH_HOP, PITCH_RATE, type Signals } from "./signals.js";

const CANDIDATES = 4;
const STEPS_PER_OCTAVE = 36;
/** The highest frequency, in Hz, that the band-pass leaves usable. */
const BAND_EDGE = 1700;
/** Frames with a lower energy ratio, in dB, are too noisy to steer by. */
const CLEAR_RATIO = -13;
/** Keeps one missing harmonic from wiping out a candidate. */
const MAGNITUDE_FLOOR = 0.02;
/** By the step. A nearly pure voice fits half its pitch equally well, so an octave up counts half as much again. */
const HIGHER_IS_BETTER = 1.5 ** (1 / STEPS_PER_OCTAVE);
const OCTAVE_STEP_COST = 1;
const ATYPICAL_OCTAVE_COST = 0.2;

/** The SHC is computed on a logarithmic grid that starts just under the lowest floor. */
const GRID_START = Math.log2(WIDEST_RANGE.floor) - 2 / STEPS_PER_OCTAVE;
const stepOf = (hertz: number) => Math.round((Math.log2(hertz) - GRID_START) * STEPS_PER_OCTAVE);
const GRID_SIZE = stepOf(WIDEST_RANGE.ceiling) + 3;

/** A high voice has fewer than four harmonics in the band, so its last one stands in for the rest. */
const harmonicBins = storeTable(
  new Float32Array(4 * GRID_SIZE).map((_, i) => {
    const hertz = 2 ** (GRID_START + (i >> 2) / STEPS_PER_OCTAVE);
    // With one harmonic alone, any strong partial would win.
    const harmonic = Math.min((i % 4) + 1, Math.max(2, Math.floor(BAND_EDGE / hertz)));
    return Math.min(harmonic * hertz * (FFT_SIZE / PITCH_RATE), FFT_SIZE / 2 - 2);
  }),
);
const window = storeHammingWindow(FFT_SIZE);
/** The 64 ms windows overlap so much that every other frame is enough. */
const EVERY_OTHER = new Float32Array(MAX_STRETCH).map((_, frame) => 1 - (frame % 2));

/** A pitch, as log2 Hz, for every frame of a stretch. */
export function spectralTrack(signals: Signals, ratios: Curve, range: PitchRange): Curve {
  const frames = ratios.length;
  const clear = times(above(ratios, CLEAR_RATIO), EVERY_OTHER);
  const { merit, position } = peaksFrom(CANDIDATES, frames, (output) =>
    // biome-ignore format: the arguments read better in groups
    kernels.harmonicPeaks(
      output, CANDIDATES, clear.byteOffset, frames,
      signals.plain, signals.squared, PITCH_HOP, window, TWIDDLES,
      harmonicBins, stepOf(range.floor) - 1, stepOf(range.ceiling) + 1, HIGHER_IS_BETTER, MAGNITUDE_FLOOR,
    ),
  );
  const usualStep = positiveMedian(position.subarray(0, frames));
  if (usualStep === 0) return clear.fill(Math.log2(range.floor * range.ceiling) / 2);

  const best = merit.subarray(0, frames);
  const share = exp2(over(log2(over(merit, atLeast(joined(...Array(CANDIDATES).fill(best)), 1e-30))), 3));
  // Candidates far from the stretch's usual best one lose merit, which mends most octave errors.
  const atypical = times(absolute(minus(position, usualStep)), ATYPICAL_OCTAVE_COST / STEPS_PER_OCTAVE);
  const pitch = plus(over(position, STEPS_PER_OCTAVE), GRID_START);
  const candidates = candidatesOf(pitch, minus(share, atypical), above(merit, 0));
  return fillUnvoiced(cheapestPath(candidates, best, OCTAVE_STEP_COST, 0).pitch);
}
