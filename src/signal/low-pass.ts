/** Polyphase low-pass filters that change the sampling rate without delay. */
import type { Curve } from "./arithmetic.js";
import { addressOf, kernels, newCurve, withCurves } from "./workspace.js";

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
  const coefficients = withCurves(() => {
    const rows = newCurve(rowCount * taps);
    // Rows of unequal gain would turn a DC offset into a tone.
    for (let row = 0; row < rowCount; row++)
      kernels.windowedSinc(rows.byteOffset + 4 * row * taps, taps, lead + row / rowCount, reach, cutoff / inputRate);
    return rows.slice();
  });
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
