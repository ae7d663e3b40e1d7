/** "Lanes" are arrays of vectors that hold four frames side by side, so that scalar algorithms run on all four. */

export function laneAt(lanes: usize, index: i32): v128 {
  return v128.load(lanes + (index << 4));
}

export function setLane(lanes: usize, index: i32, value: v128): void {
  v128.store(lanes + (index << 4), value);
}

/** Puts the frames that start at samples `a` to `d` of a signal side by side. `length` is a multiple of 4. */
export function gatherFrames(lanes: usize, signal: usize, a: i32, b: i32, c: i32, d: i32, length: i32): void {
  for (let i = 0; i < length; i += 4) {
    const rowA = v128.load(signal + ((a + i) << 2));
    const rowB = v128.load(signal + ((b + i) << 2));
    const rowC = v128.load(signal + ((c + i) << 2));
    const rowD = v128.load(signal + ((d + i) << 2));
    const earlyAB = v128.shuffle<f32>(rowA, rowB, 0, 4, 1, 5);
    const earlyCD = v128.shuffle<f32>(rowC, rowD, 0, 4, 1, 5);
    const lateAB = v128.shuffle<f32>(rowA, rowB, 2, 6, 3, 7);
    const lateCD = v128.shuffle<f32>(rowC, rowD, 2, 6, 3, 7);
    const target = lanes + (i << 4);
    v128.store(target, v128.shuffle<f64>(earlyAB, earlyCD, 0, 2));
    v128.store(target, v128.shuffle<f64>(earlyAB, earlyCD, 1, 3), 16);
    v128.store(target, v128.shuffle<f64>(lateAB, lateCD, 0, 2), 32);
    v128.store(target, v128.shuffle<f64>(lateAB, lateCD, 1, 3), 48);
  }
}
