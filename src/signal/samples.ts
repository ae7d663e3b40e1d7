/** Blocks of samples, as decoders give them. */
import type { Curve } from "./arithmetic.js";
import { copyOf, kernels, newCurve, newIntegers, withCurves } from "./workspace.js";

/** Floats with a full scale of 1, or 16-bit integers. */
export type Samples = Float32Array | Int16Array;

/** Samples taken at a time: few enough to stay in the processor's cache. */
export const PIECE = 65_536;

/** Only within `withCurves`. */
function curveOf(samples: Samples): Curve {
  if (samples instanceof Float32Array) return copyOf(samples);
  const [curve, integers] = [newCurve(samples.length), newIntegers(samples.length)];
  integers.set(samples);
  kernels.widen(curve.byteOffset, integers.byteOffset, samples.length);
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
