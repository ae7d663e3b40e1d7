/** Small operations on frame tracks. */

/** A copy with each run of zeros filled linearly, and held level at the ends. A track of zeros stays as it is. */
export function fillUnvoiced(f0: Float32Array): Float32Array {
  const filled = f0.slice();
  let previous = -1;
  for (let frame = 0; frame < f0.length; frame++) {
    if (f0[frame] === 0) continue;
    const from = previous < 0 ? f0[frame] : f0[previous];
    const slope = (f0[frame] - from) / (frame - previous);
    for (let gap = previous + 1; gap < frame; gap++) filled[gap] = from + slope * (gap - previous);
    previous = frame;
  }
  return previous < 0 ? filled : filled.fill(f0[previous], previous);
}

/** Semitones above 1 Hz, and 0 for an unvoiced frame. */
export function semitones(hertz: number): number {
  return hertz > 0 ? 12 * Math.log2(hertz) : 0;
}

/** Eq. 2: a copy scaled to run from 0 to 1. A constant track becomes 0. */
export function minMaxNormalised(values: Float32Array): Float32Array {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  const result = new Float32Array(values.length);
  if (high > low) for (let i = 0; i < values.length; i++) result[i] = (values[i] - low) / (high - low);
  return result;
}

/** The peaks that rise at least `depth` above the valley before them, and are not outdone before the next such valley. */
export function findPeaks(curve: ArrayLike<number>, depth: number): number[] {
  const peaks: number[] = [];
  let valley = curve[0];
  let peak = -1;
  for (let i = 1; i < curve.length; i++) {
    if (peak < 0) {
      if (curve[i] < valley) valley = curve[i];
      else if (curve[i] > valley + depth) peak = i;
    } else if (curve[i] > curve[peak]) {
      peak = i;
    } else if (curve[i] < curve[peak] - depth) {
      peaks.push(peak);
      valley = curve[i];
      peak = -1;
    }
  }
  if (peak >= 0) peaks.push(peak);
  return peaks;
}

/** Eq. 5 without its sign: the sum over `length` frames around each frame, with zeros beyond the ends. */
export function movingSum(values: Float32Array, length: number): Float32Array {
  const result = new Float32Array(values.length);
  const ahead = length - 1 - (length >> 1);
  let total = 0;
  for (let frame = -ahead; frame < values.length; frame++) {
    if (frame + ahead < values.length) total += values[frame + ahead];
    if (frame + ahead - length >= 0) total -= values[frame + ahead - length];
    if (frame >= 0) result[frame] = total;
  }
  return result;
}
