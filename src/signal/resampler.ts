import { InputError } from "../common/errors.js";
import { HighPass } from "./high-pass.js";
import { designLowPass, type LowPass, lowPassed } from "./low-pass.js";
import { PIECE, type Samples } from "./samples.js";
import { FRAME_STEP } from "./tracks.js";
import { newCurve, newIntegers, withCurves } from "./workspace.js";
import { written } from "./written.js";

/** The rate at which everything is measured, in Hz. */
export const ANALYSIS_RATE = 8000;
/** Samples between frames. */
export const HOP = ANALYSIS_RATE * FRAME_STEP;

const MIN_RATE = 2000;
const MAX_RATE = 768_000;
/** As a share of the lower rate: 3,600 Hz for the analysis. */
const CUTOFF = 0.45;
/** The filter's length, in samples of the lower rate. */
const FILTER_LENGTH = 11.6;
/** Below any voice, and above DC offsets and most rumble. */
const RUMBLE_CUTOFF = 40;
/** A rate such as 44,101 Hz has a whole second for its cycle. Every usual rate above this is a multiple of 20. */
const LONGEST_CYCLE = 65_536;

const filters = new Map<string, LowPass>();

function filterFor(sampleRate: number, outputRate: number): LowPass {
  if (!(sampleRate >= MIN_RATE && sampleRate <= MAX_RATE)) {
    throw new InputError(
      `The sampling rate is ${sampleRate} Hz. Resample the audio to between ${MIN_RATE} and ${MAX_RATE} Hz.`,
    );
  }
  const rate = sampleRate > LONGEST_CYCLE ? 20 * Math.round(sampleRate / 20) : Math.round(sampleRate);
  const key = `${rate}:${outputRate}`;
  const lower = Math.min(rate, outputRate);
  const filter = filters.get(key) ?? designLowPass(rate, outputRate, CUTOFF * lower, FILTER_LENGTH / lower);
  filters.set(key, filter);
  return filter;
}

/** Turns blocks of one channel, all of one type, into a signal of up to 16 kHz. The result does not depend on the block sizes. */
export class Resampler {
  private readonly filter: LowPass;
  private readonly highPass: HighPass | undefined;
  private readonly emit: (samples: Float32Array) => void;
  /** Inputs that later outputs still need, and their number. */
  private held: Samples | undefined;
  private heldCount: number;

  /** `emit` must copy what it wants to keep, and calculate no curves. */
  constructor(
    sampleRate: number,
    emit: (samples: Float32Array) => void,
    { outputRate = ANALYSIS_RATE, keepsRumble = false } = {},
  ) {
    this.filter = filterFor(sampleRate, outputRate);
    this.heldCount = this.filter.lead;
    this.highPass = keepsRumble ? undefined : new HighPass(RUMBLE_CUTOFF, outputRate);
    this.emit = emit;
  }

  push(samples: Samples): void {
    for (let from = 0; from < samples.length; from += PIECE)
      this.filterPiece(samples.subarray(from, from + PIECE), this.filter.tile);
  }

  /** Emits the rest, and a few cycles beyond the end. */
  finish(): void {
    const { held, filter } = this;
    if (!held) return;
    const rest = new (held instanceof Int16Array ? Int16Array : Float32Array)(4 * filter.down + filter.taps);
    this.filterPiece(rest.fill(held[this.heldCount - 1]), 4);
  }

  /** Filters whole groups of `together` cycles, and holds the rest. */
  private filterPiece(piece: Samples, together: number): void {
    const { down, taps, lead } = this.filter;
    const { held, heldCount } = this;
    const cycles = together * Math.max(0, Math.floor((heldCount + piece.length - taps) / (together * down)));
    withCurves(() => {
      const input = (piece instanceof Int16Array ? newIntegers : newCurve)(heldCount + piece.length);
      input.set(piece, heldCount);
      if (held) input.set(held.subarray(0, heldCount));
      else input.fill(input[lead], 0, lead);

      const output = lowPassed(this.filter, input, cycles);
      if (cycles > 0) this.highPass?.run(output);
      const rest = input.subarray(cycles * down);
      this.held = held ? written(held, rest, 0) : rest.slice();
      this.heldCount = rest.length;
      this.emit(output);
    });
  }
}
