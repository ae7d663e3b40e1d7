/** "Lanes" are arrays of vectors that hold four frames side by side, so that scalar algorithms run on all four. */

export function laneAt(lanes: usize, index: i32): v128 {
  return v128.load(lanes + (index << 4));
}

export function setLane(lanes: usize, index: i32, value: v128): void {
  v128.store(lanes + (index << 4), value);
}

/** a * b + c * d */
export function twoProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.mul(c, d));
}

/** [a0 + a1, a2 + a3, b0 + b1, b2 + b3] */
export function addNeighbours<T>(a: v128, b: v128): v128 {
  return v128.add<T>(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}

/** Adding this leaves a float's nearest integer in its last bits, far quicker than WebAssembly's own conversion. */
const ROUNDER: f32 = 12582912;

/** For values within 2^22 of 0. */
export function nearestIntegers(values: v128): v128 {
  return i32x4.sub(f32x4.add(values, f32x4.splat(ROUNDER)), f32x4.splat(ROUNDER));
}

/** Puts the frames that start at samples `a` to `d` of a signal side by side. `length` is a multiple of 4. */
export function gatherFrames(lanes: usize, signal: usize, a: i32, b: i32, c: i32, d: i32, length: i32): void {
  const end = signal + (length << 2);
  do {
    const rowA = v128.load(signal + (a << 2));
    const rowB = v128.load(signal + (b << 2));
    const rowC = v128.load(signal + (c << 2));
    const rowD = v128.load(signal + (d << 2));
    const earlyAB = v128.shuffle<f32>(rowA, rowB, 0, 4, 1, 5);
    const earlyCD = v128.shuffle<f32>(rowC, rowD, 0, 4, 1, 5);
    const lateAB = v128.shuffle<f32>(rowA, rowB, 2, 6, 3, 7);
    const lateCD = v128.shuffle<f32>(rowC, rowD, 2, 6, 3, 7);
    v128.store(lanes, v128.shuffle<f64>(earlyAB, earlyCD, 0, 2));
    v128.store(lanes, v128.shuffle<f64>(earlyAB, earlyCD, 1, 3), 16);
    v128.store(lanes, v128.shuffle<f64>(lateAB, lateCD, 0, 2), 32);
    v128.store(lanes, v128.shuffle<f64>(lateAB, lateCD, 1, 3), 48);
    lanes += 64;
    signal += 16;
  } while (signal < end);
}
