/** Polyphase low-pass filters that change the sampling rate without delay. */
import type { Curve } from "./arithmetic.js";
import { addressOf, kernels, newCurve } from "./workspace.js";

/** Rates with no small common divisor share rows: an output is then at most 1/128 of an input sample off. */
const MAX_ROWS = 128;

export interface LowPass {
  /** A cycle turns `down` inputs into `up` outputs. */
  readonly up: number;
  readonly down: number;
  readonly taps: number;
  /** How many inputs before an output's own instant its first tap lies. */
  readonly lead: number;
  readonly coefficients: Float32Array;
}

/** A windowed sinc that is 6 dB down at `cutoff` Hz and `duration` seconds long, whatever the input's rate. */
export function designLowPass(inputRate: number, outputRate: number, cutoff: number, duration: number): LowPass {
  const divisor = greatestCommonDivisor(inputRate, outputRate);
  const up = outputRate / divisor;
  const reach = (duration * inputRate) / 2;
  const taps = 8 * Math.ceil(reach / 4);
  const lead = taps / 2 - 1;
  const rowCount = Math.min(up, MAX_ROWS);
  const coefficients = new Float32Array(rowCount * taps);
  for (let row = 0; row < rowCount; row++) {
    const weights = coefficients.subarray(row * taps, (row + 1) * taps);
    let gain = 0;
    for (let tap = 0; tap < taps; tap++) {
      const distance = tap - lead - row / rowCount;
      const angle = (2 * Math.PI * cutoff * distance) / inputRate;
      const hamming = Math.abs(distance) < reach ? 0.54 + 0.46 * Math.cos((Math.PI * distance) / reach) : 0;
      weights[tap] = angle === 0 ? 1 : (hamming * Math.sin(angle)) / angle;
      gain += weights[tap];
    }
    // Rows of unequal gain would turn a DC offset into a tone.
    for (let tap = 0; tap < taps; tap++) weights[tap] /= gain;
  }
  return { up, down: inputRate / divisor, taps, lead, coefficients };
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** Filters `cycles` cycles of the input, a multiple of four. Only within `withCurves`. */
export function lowPassed({ up, down, taps, coefficients }: LowPass, input: Curve, cycles: number): Curve {
  const output = newCurve(cycles * up);
  const rowCount = coefficients.length / taps;
  kernels.resample(output.byteOffset, addressOf(input), cycles, up, down, addressOf(coefficients), taps, rowCount);
  return output;
}
