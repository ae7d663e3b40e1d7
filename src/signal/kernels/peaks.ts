import { laneAt, setLane } from "./lanes";

/**
 * The `count` best local maxima of a curve strictly between `first` and `last`, refined by a parabola. A peak's merit
 * is its height divided by 1 + `penalty` * (r - 1), where r >= 1 is the ratio between its position and the vector at
 * `expected`. Each peak is written as two vectors, merit and position; a place left empty has merit 0.
 */
export function strongestPeaks(
  output: usize,
  count: i32,
  curve: usize,
  first: i32,
  last: i32,
  expected: usize,
  penalty: f32,
): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const half = f32x4.splat(0.5);
  const centre = v128.load(expected);
  for (let i = 0; i < 2 * count; i++) setLane(output, i, zero);
  for (let i = first + 1; i < last; i++) {
    const height = laneAt(curve, i);
    const rise = f32x4.sub(height, laneAt(curve, i - 1));
    const fall = f32x4.sub(height, laneAt(curve, i + 1));
    const beatsWeakest = f32x4.gt(height, laneAt(output, 2 * count - 2));
    const isPeak = v128.and(v128.and(f32x4.gt(rise, zero), f32x4.ge(fall, zero)), beatsWeakest);
    if (!v128.any_true(isPeak)) continue;

    const skew = f32x4.mul(f32x4.sub(rise, fall), half);
    const shift = f32x4.div(skew, f32x4.add(rise, fall));
    let position = f32x4.add(f32x4.splat(<f32>i), shift);
    const ratio = f32x4.div(f32x4.pmax(position, centre), f32x4.pmin(position, centre));
    const discount = f32x4.add(one, f32x4.mul(f32x4.sub(ratio, one), f32x4.splat(penalty)));
    let merit = v128.and(isPeak, f32x4.div(f32x4.add(height, f32x4.mul(f32x4.mul(skew, shift), half)), discount));
    for (let rank = 0; rank < 2 * count; rank += 2) {
      const heldMerit = laneAt(output, rank);
      const heldPosition = laneAt(output, rank + 1);
      const wins = f32x4.gt(merit, heldMerit);
      setLane(output, rank, v128.bitselect(merit, heldMerit, wins));
      setLane(output, rank + 1, v128.bitselect(position, heldPosition, wins));
      merit = v128.bitselect(heldMerit, merit, wins);
      position = v128.bitselect(heldPosition, position, wins);
    }
  }
}
