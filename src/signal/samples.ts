/** Blocks of samples, as decoders give them. */
import type { Curve } from "./arithmetic.js";
import { kernels, newCurve, withCurves } from "./workspace.js";

/** Floats with a full scale of 1, or 16-bit integers. */
export type Samples = Float32Array | Int16Array;

/** Samples taken at a time: few enough to stay in the processor's cache. */
export const PIECE = 65_536;

/** As floats, after room for `before` other values. Only within `withCurves`. */
export function curveOf(samples: Samples, before = 0): Curve {
  const curve = newCurve(before + samples.length);
  if (samples instanceof Int16Array) {
    const { buffer, byteOffset } = newCurve(Math.ceil(samples.length / 2));
    new Int16Array(buffer, byteOffset, samples.length).set(samples);
    kernels.widen(curve.byteOffset + 4 * before, byteOffset, samples.length);
  } else curve.set(samples, before);
  return curve;
}

/** The energy, without DC, of each whole block of `length` samples, a multiple of 8. */
export function blockPowers(samples: Samples, length: number): Float32Array {
  const powers = new Float32Array(samples.length / length);
  const atOnce = Math.ceil(PIECE / length);
  for (let first = 0; first < powers.length; first += atOnce) {
    withCurves(() => {
      const part = newCurve(Math.min(atOnce, powers.length - first));
      const input = curveOf(samples.subarray(first * length, (first + part.length) * length));
      kernels.blockPowers(part.byteOffset, input.byteOffset, part.length, length);
      powers.set(part, first);
    });
  }
  return powers;
}
