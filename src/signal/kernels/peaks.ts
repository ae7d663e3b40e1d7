import { setLane } from "./lanes";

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
  let listed: usize = 0;
  let at = curve + (first << 4);
  do {
    store<usize>(listed, at, summits);
    listed += (<usize>v128.any_true(isSummit(v128.load(at), v128.load(at, 16), v128.load(at, 32)))) << 2;
    at += 16;
  } while (at < curve + ((last - 1) << 4));

  for (let i = 0; i < 2 * count; i++) setLane(PEAKS, i, f32x4.splat(0));
  if (listed === 0) return;
  const one = f32x4.splat(1);
  const half = f32x4.splat(0.5);
  let summit: usize = 0;
  do {
    at = load<usize>(summit, summits);
    const before = v128.load(at);
    const height = v128.load(at, 16);
    const after = v128.load(at, 32);
    const rise = f32x4.sub(height, before);
    const fall = f32x4.sub(height, after);
    const skew = f32x4.mul(f32x4.sub(rise, fall), half);
    const shift = f32x4.div(skew, f32x4.add(rise, fall));
    let position = f32x4.add(f32x4.convert_i32x4_s(i32x4.splat(<i32>((at - curve) >> 4) + 1)), shift);
    const ratio = f32x4.div(f32x4.pmax(position, expected), f32x4.pmin(position, expected));
    const discount = f32x4.add(one, f32x4.mul(f32x4.sub(ratio, one), f32x4.splat(penalty)));
    let merit = v128.and(
      isSummit(before, height, after),
      f32x4.div(f32x4.add(height, f32x4.mul(f32x4.mul(skew, shift), half)), discount),
    );
    let rank: usize = 0;
    do {
      const heldMerit = v128.load(rank, PEAKS);
      const heldPosition = v128.load(rank, PEAKS + 16);
      const swap = v128.and(v128.xor(position, heldPosition), f32x4.gt(merit, heldMerit));
      v128.store(rank, f32x4.pmax(heldMerit, merit), PEAKS);
      v128.store(rank, v128.xor(heldPosition, swap), PEAKS + 16);
      merit = f32x4.pmin(heldMerit, merit);
      position = v128.xor(position, swap);
      rank += 32;
    } while (rank < <usize>(count << 5));
    summit += 4;
  } while (summit < listed);
}

function isSummit(before: v128, height: v128, after: v128): v128 {
  return v128.and(f32x4.gt(height, f32x4.pmax(before, f32x4.splat(0))), f32x4.ge(height, after));
}
