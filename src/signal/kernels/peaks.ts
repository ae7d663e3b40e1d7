import { laneAt, setLane } from "./lanes";

const MAX_PEAKS = 4;
const MAX_POINTS = 256;

/** Two vectors a peak, its merit and its position, from the best down. A place left empty has merit 0. */
export const PEAKS = memory.data(32 * MAX_PEAKS, 16);
const summits = memory.data(4 * MAX_POINTS, 16);

/**
 * Finds the `count` best local maxima of a curve strictly between `first` and `last`, refined by a parabola. A peak's
 * merit is its height divided by 1 + `penalty` * (r - 1), where r >= 1 is the ratio of its position to the expected one.
 */
export function strongestPeaks(count: i32, curve: usize, first: i32, last: i32, expected: v128, penalty: f32): void {
  // Listing the points first avoids a branch that the processor could not predict.
  let summitCount = 0;
  for (let i = first + 1; i < last; i++) {
    store<i32>(summits + (summitCount << 2), i);
    summitCount += <i32>v128.any_true(isSummit(curve, i));
  }

  const one = f32x4.splat(1);
  const half = f32x4.splat(0.5);
  for (let i = 0; i < 2 * count; i++) setLane(PEAKS, i, f32x4.splat(0));
  for (let summit = 0; summit < summitCount; summit++) {
    const i = load<i32>(summits + (summit << 2));
    const height = laneAt(curve, i);
    const rise = f32x4.sub(height, laneAt(curve, i - 1));
    const fall = f32x4.sub(height, laneAt(curve, i + 1));
    const skew = f32x4.mul(f32x4.sub(rise, fall), half);
    const shift = f32x4.div(skew, f32x4.add(rise, fall));
    let position = f32x4.add(f32x4.splat(<f32>i), shift);
    const ratio = f32x4.div(f32x4.pmax(position, expected), f32x4.pmin(position, expected));
    const discount = f32x4.add(one, f32x4.mul(f32x4.sub(ratio, one), f32x4.splat(penalty)));
    let merit = v128.and(
      isSummit(curve, i),
      f32x4.div(f32x4.add(height, f32x4.mul(f32x4.mul(skew, shift), half)), discount),
    );
    for (let rank = 0; rank < 2 * count; rank += 2) {
      const heldMerit = laneAt(PEAKS, rank);
      const heldPosition = laneAt(PEAKS, rank + 1);
      const wins = f32x4.gt(merit, heldMerit);
      setLane(PEAKS, rank, f32x4.pmax(heldMerit, merit));
      setLane(PEAKS, rank + 1, v128.bitselect(position, heldPosition, wins));
      merit = f32x4.pmin(heldMerit, merit);
      position = v128.bitselect(heldPosition, position, wins);
    }
  }
}

function isSummit(curve: usize, i: i32): v128 {
  const height = laneAt(curve, i);
  const beforeOrZero = f32x4.pmax(laneAt(curve, i - 1), f32x4.splat(0));
  return v128.and(f32x4.gt(height, beforeOrZero), f32x4.ge(height, laneAt(curve, i + 1)));
}
