/** Polyphase low-pass filters that change the sampling rate without delay. */
import type { Curve } from "./arithmetic.js";
import type { Samples } from "./samples.js";
import { kernels, newCurve, newIntegers, withCurves } from "./workspace.js";

/** Rates with no small common divisor share rows: an output is then at most 1/128 of an input sample off. */
const MAX_ROWS = 128;
/** In seconds. About so long a run of floats shares one scale as integers, so a loud sound costs a faint one no precision. */
const TILE = 0.16;

export interface LowPass {
  /** A cycle turns `down` inputs into `up` outputs. */
  readonly up: number;
  readonly down: number;
  readonly taps: number;
  /** How many inputs before an output's own instant its first tap lies. */
  readonly lead: number;
  /** How many cycles the kernel takes together: a multiple of four. */
  readonly tile: number;
  readonly coefficients: Int16Array;
}

/** A windowed sinc that is 6 dB down at `cutoff` Hz and `duration` seconds long, whatever the input's rate. */
export function designLowPass(inputRate: number, outputRate: number, cutoff: number, duration: number): LowPass {
  const divisor = greatestCommonDivisor(inputRate, outputRate);
  const [up, down] = [outputRate / divisor, inputRate / divisor];
  const reach = (duration * inputRate) / 2;
  const taps = 16 * Math.ceil(reach / 8);
  const lead = taps / 2 - 1;
  const rowCount = Math.min(up, MAX_ROWS);
  const coefficients = withCurves(() => {
    const [rows, room] = [newIntegers(rowCount * taps), newCurve(2 * taps).byteOffset];
    // Rows of unequal gain would turn a DC offset into a tone.
    for (let row = 0; row < rowCount; row++)
      kernels.windowedSinc(
        rows.byteOffset + 2 * row * taps,
        taps,
        lead + row / rowCount,
        reach,
        cutoff / inputRate,
        room,
      );
    return rows.slice();
  });
  return { up, down, taps, lead, tile: 4 * Math.ceil((TILE * divisor) / 4), coefficients };
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** Filters `cycles` cycles, a multiple of four, of an input that lies in the kernels' memory. Only within `withCurves`. */
export function lowPassed({ up, down, taps, tile, coefficients }: LowPass, input: Samples, cycles: number): Curve {
  const output = newCurve(cycles * up);
  const rows = newIntegers(coefficients.length);
  rows.set(coefficients);
  const scratch = input instanceof Int16Array ? 0 : newIntegers(tile * down + taps).byteOffset;
  // biome-ignore format: the arguments read better in groups
  kernels.resample(
    output.byteOffset, input.byteOffset, scratch, cycles, tile,
    up, down, rows.byteOffset, taps, rows.length / taps,
  );
  return output;
}
