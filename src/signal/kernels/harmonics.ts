/** The spectral harmonics correlation (SHC). */
import { BINS, FFT_SIZE, FRAMES_A, FRAMES_B, POWER_A, POWER_B, powerSpectra } from "./fft";
import { gatherGroup, nextGroup, scatterPeaks } from "./groups";
import { laneAt, setLane } from "./lanes";
import { strongestPeaks } from "./peaks";

const MAX_CANDIDATES = 256;
const products = memory.data(16 * MAX_CANDIDATES, 16);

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
  for (let next = nextGroup(mask, 0, frames); next > 0; next = nextGroup(mask, next, frames)) {
    gatherGroup(FRAMES_A, plain, hop, FFT_SIZE);
    gatherGroup(FRAMES_B, squared, hop, FFT_SIZE);
    powerSpectra(window, FFT_SIZE, fft);
    mergeMagnitudes(floor);
    let weight = f32x4.splat(1);
    for (let candidate = first; candidate <= last; candidate++) {
      const row = harmonics + (candidate << 4);
      const lower = f32x4.mul(magnitudeAt(load<f32>(row)), magnitudeAt(load<f32>(row, 4)));
      const upper = f32x4.mul(magnitudeAt(load<f32>(row, 8)), magnitudeAt(load<f32>(row, 12)));
      setLane(products, candidate, f32x4.mul(f32x4.mul(lower, upper), weight));
      weight = f32x4.mul(weight, f32x4.splat(growth));
    }
    strongestPeaks(peakCount, products, first, last, f32x4.splat(1), 0);
    scatterPeaks(output, peakCount, frames);
  }
}

/** Merges the two power spectra, each scaled to a total of 1, into magnitudes in place of the first. */
function mergeMagnitudes(floor: f32): void {
  let totalA = f32x4.splat(1e-30);
  let totalB = totalA;
  for (let bin = 0; bin < BINS; bin++) {
    totalA = f32x4.add(totalA, laneAt(POWER_A, bin));
    totalB = f32x4.add(totalB, laneAt(POWER_B, bin));
  }
  const scaleA = f32x4.div(f32x4.splat(1), totalA);
  const scaleB = f32x4.div(f32x4.splat(1), totalB);
  for (let bin = 0; bin < BINS; bin++) {
    const power = f32x4.add(f32x4.mul(laneAt(POWER_A, bin), scaleA), f32x4.mul(laneAt(POWER_B, bin), scaleB));
    setLane(POWER_A, bin, f32x4.add(f32x4.sqrt(power), f32x4.splat(floor)));
  }
}

function magnitudeAt(position: f32): v128 {
  const below = <i32>position;
  const step = f32x4.sub(laneAt(POWER_A, below + 1), laneAt(POWER_A, below));
  return f32x4.add(laneAt(POWER_A, below), f32x4.mul(step, f32x4.splat(position - <f32>below)));
}
