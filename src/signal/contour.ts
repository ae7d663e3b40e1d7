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

/**
 * A copy smoothed without delay by a bell of standard deviation `width` frames, held level beyond the ends. Two
 * one-pole filters run each way, so the cost does not depend on the width.
 */
export function smoothed(values: Float32Array, width: number): Float32Array {
  const variance = width ** 2 / 4;
  const gain = (Math.sqrt(1 + 4 * variance) - 1) / (2 * variance);
  const result = new Float32Array(values.length);
  let inner = values[0];
  let outer = inner;
  for (let i = 0; i < values.length; i++) {
    inner += gain * (values[i] - inner);
    outer += gain * (inner - outer);
    result[i] = outer;
  }
  // The state that the backward pass would reach had both passes run on over the held end.
  const last = values[values.length - 1];
  const [innerRest, outerRest, pole] = [inner - last, outer - last, 1 - gain];
  const once = gain / (1 - pole ** 2);
  inner = last + pole * once * (outerRest + once * innerRest);
  outer = last + pole * once ** 2 * (outerRest + (1 + pole ** 2) * once * innerRest);
  for (let i = values.length - 1; i >= 0; i--) {
    inner += gain * (result[i] - inner);
    outer += gain * (inner - outer);
    result[i] = outer;
  }
  return result;
}

/** 1 in voiced frames and 0 elsewhere, with soft edges. */
export function voicingOf(f0: Float32Array): Float32Array {
  const voiced = new Float32Array(f0.length);
  for (let i = 0; i < f0.length; i++) if (f0[i] > 0) voiced[i] = 1;
  return smoothed(voiced, 1.5);
}

export function product(a: Float32Array, b: Float32Array): Float32Array {
  const result = new Float32Array(a.length);
  for (let i = 0; i < a.length; i++) result[i] = a[i] * b[i];
  return result;
}
