import { laneAt, setLane } from "./lanes";

/** Merges two power spectra, each scaled to a total of 1, into magnitudes of at least `floor`, in place of A. */
export function addMagnitudes(powerA: usize, powerB: usize, bins: i32, floor: f32): void {
  let totalA = f32x4.splat(1e-30);
  let totalB = totalA;
  for (let bin = 0; bin < bins; bin++) {
    totalA = f32x4.add(totalA, laneAt(powerA, bin));
    totalB = f32x4.add(totalB, laneAt(powerB, bin));
  }
  const scaleA = f32x4.div(f32x4.splat(1), totalA);
  const scaleB = f32x4.div(f32x4.splat(1), totalB);
  for (let bin = 0; bin < bins; bin++) {
    const power = f32x4.add(f32x4.mul(laneAt(powerA, bin), scaleA), f32x4.mul(laneAt(powerB, bin), scaleB));
    setLane(powerA, bin, f32x4.add(f32x4.sqrt(power), f32x4.splat(floor)));
  }
}

/**
 * Spectral harmonics correlation: for each candidate, the product of the magnitudes at its four harmonics. `harmonics`
 * holds their positions in bins, four floats a candidate, and the magnitudes are interpolated between bins. Each
 * candidate counts `growth` times as much as the one before.
 */
export function harmonicProducts(
  output: usize,
  magnitudes: usize,
  harmonics: usize,
  candidates: i32,
  growth: f32,
): void {
  let weight = f32x4.splat(1);
  for (let candidate = 0; candidate < candidates; candidate++) {
    const row = harmonics + (candidate << 4);
    const lower = f32x4.mul(between(magnitudes, load<f32>(row)), between(magnitudes, load<f32>(row, 4)));
    const upper = f32x4.mul(between(magnitudes, load<f32>(row, 8)), between(magnitudes, load<f32>(row, 12)));
    setLane(output, candidate, f32x4.mul(f32x4.mul(lower, upper), weight));
    weight = f32x4.mul(weight, f32x4.splat(growth));
  }
}

function between(lanes: usize, position: f32): v128 {
  const below = <i32>position;
  const step = f32x4.sub(laneAt(lanes, below + 1), laneAt(lanes, below));
  return f32x4.add(laneAt(lanes, below), f32x4.mul(step, f32x4.splat(position - <f32>below)));
}
