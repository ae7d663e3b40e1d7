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

export function sumOfSquares(output: usize, lanes: usize, length: i32): void {
  let total = f32x4.splat(0);
  for (let i = 0; i < length; i++) total = f32x4.add(total, f32x4.mul(laneAt(lanes, i), laneAt(lanes, i)));
  v128.store(output, total);
}

/** The windowed sum of absolute values. */
export function rectifiedSum(output: usize, lanes: usize, window: usize, length: i32): void {
  let total = f32x4.splat(0);
  for (let i = 0; i < length; i++) {
    total = f32x4.add(total, f32x4.mul(f32x4.abs(laneAt(lanes, i)), v128.load32_splat(window + (i << 2))));
  }
  v128.store(output, total);
}

/** A filter bank. Each row of the table is, as floats, its first index, its length and that many weights. */
export function weightedSums(output: usize, outputStride: usize, lanes: usize, table: usize, rowCount: i32): void {
  let cursor = table;
  for (let row = 0; row < rowCount; row++) {
    const first = <i32>load<f32>(cursor);
    const length = <i32>load<f32>(cursor, 4);
    let total = f32x4.splat(0);
    for (let i = 0; i < length; i++) {
      total = f32x4.add(total, f32x4.mul(laneAt(lanes, first + i), v128.load32_splat(cursor + (i << 2), 8)));
    }
    v128.store(output + row * outputStride, total);
    cursor += (length + 2) << 2;
  }
}
