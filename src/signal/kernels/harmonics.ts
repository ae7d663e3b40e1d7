/** The spectral harmonics correlation (SHC). */
import { BINS, FFT_SIZE, FRAMES_A, FRAMES_B, POWER_A, POWER_B, powerSpectra } from "./fft";
import { gatherGroup, nextGroup, scatterPeaks } from "./groups";
import { twoProducts } from "./lanes";
import { strongestPeaks } from "./peaks";
import { valueAt } from "./values";

const MAX_CANDIDATES = 256;
const products = memory.data(16 * MAX_CANDIDATES, 16);
/** For each harmonic of each candidate: the offset in bytes of the bin below it, and how far above that bin it lies. */
const PLACES = memory.data(32 * MAX_CANDIDATES, 16);

/**
 * The `peakCount` best peaks between candidates `first` and `last`, in each frame where `mask` is not 0. `harmonics`
 * holds four positions in bins for each candidate. Each candidate counts `growth` times as much as the one before, and
 * no magnitude is below `floor`. The signals' addresses are those of the centre of frame 0.
 */
export function harmonicPeaks(
  output: usize,
  peakCount: i32,
  mask: usize,
  frames: i32,
  plain: usize,
  squared: usize,
  hop: i32,
  window: usize,
  fft: usize,
  harmonics: usize,
  first: i32,
  last: i32,
  growth: f32,
  floor: f32,
): void {
  for (let harmonic = 4 * first; harmonic < 4 * last + 4; harmonic++) {
    const position = valueAt(harmonics, harmonic);
    store<i32>(harmonic << 3, (<i32>position) << 4, PLACES);
    store<f32>(harmonic << 3, position - trunc(position), PLACES + 4);
  }
  for (let next = nextGroup(mask, 0, frames); next > 0; next = nextGroup(mask, next, frames)) {
    gatherGroup(FRAMES_A, plain, hop, FFT_SIZE);
    gatherGroup(FRAMES_B, squared, hop, FFT_SIZE);
    powerSpectra(window, FFT_SIZE, fft);
    mergeMagnitudes(floor);
    let weight = f32x4.splat(1);
    let row: usize = first << 5;
    do {
      const lower = f32x4.mul(magnitudeAt(row), magnitudeAt(row + 8));
      const upper = f32x4.mul(magnitudeAt(row + 16), magnitudeAt(row + 24));
      v128.store(row >> 1, f32x4.mul(f32x4.mul(lower, upper), weight), products);
      weight = f32x4.mul(weight, f32x4.splat(growth));
      row += 32;
    } while (row <= <usize>(last << 5));
    strongestPeaks(peakCount, products, first, last, f32x4.splat(1), 0);
    scatterPeaks(output, peakCount, frames);
  }
}

/** Merges the two power spectra, each scaled to a total of 1, into magnitudes in place of the first. */
function mergeMagnitudes(floor: f32): void {
  let totalA = f32x4.splat(1e-30);
  let totalB = totalA;
  let bin: usize = 0;
  do {
    totalA = f32x4.add(totalA, v128.load(bin, POWER_A));
    totalB = f32x4.add(totalB, v128.load(bin, POWER_B));
    bin += 16;
  } while (bin < 16 * BINS);
  const scaleA = f32x4.div(f32x4.splat(1), totalA);
  const scaleB = f32x4.div(f32x4.splat(1), totalB);
  do {
    bin -= 16;
    const power = twoProducts(v128.load(bin, POWER_A), scaleA, v128.load(bin, POWER_B), scaleB);
    v128.store(bin, f32x4.add(f32x4.sqrt(power), f32x4.splat(floor)), POWER_A);
  } while (bin > 0);
}

function magnitudeAt(place: usize): v128 {
  const bin = load<usize>(place, PLACES);
  const below = v128.load(bin, POWER_A);
  const step = f32x4.sub(v128.load(bin, POWER_A + 16), below);
  return f32x4.add(below, f32x4.mul(step, v128.load32_splat(place, PLACES + 4)));
}
