import { InputError } from "../common/errors.js";
import { HighPass } from "./high-pass.js";
import { designLowPass, FilterSlot, type LowPass } from "./low-pass.js";
import { FRAME_STEP } from "./tracks.js";
import { kernels, reserve } from "./workspace.js";

/** The rate at which everything is measured, in Hz. */
export const ANALYSIS_RATE = 8000;
/** Samples between frames. */
export const HOP = ANALYSIS_RATE * FRAME_STEP;

const MIN_RATE = 2000;
const MAX_RATE = 768_000;
const MAX_OUTPUT_RATE = 16_000;
/** As a share of the lower rate: 3,600 Hz for the analysis. */
const CUTOFF = 0.45;
/** The filter's length, in samples of the lower rate. */
const FILTER_LENGTH = 11.6;
/** Below any voice, and above DC offsets and most rumble. */
const RUMBLE_CUTOFF = 40;
/** Inputs filtered at a time: few enough to stay in the processor's cache. */
const PIECE = 32_768;
/** The longest cycle that fits. A rate such as 44,101 Hz has a whole second for its cycle. */
const MAX_CYCLE = 65_536;
/** The kernels take this many together. */
const CYCLES = 4;

const MAX_TAPS = Math.ceil((MAX_RATE * FILTER_LENGTH) / ANALYSIS_RATE) + 8;
const slot = new FilterSlot(MAX_OUTPUT_RATE, MAX_TAPS);
const integers = reserve(Int16Array, PIECE);
const input = reserve(Float32Array, PIECE + CYCLES * MAX_CYCLE + MAX_TAPS);
const output = reserve(Float32Array, (PIECE * MAX_OUTPUT_RATE) / MIN_RATE + 5 * MAX_OUTPUT_RATE);
const filters = new Map<string, LowPass>();

function filterFor(sampleRate: number, outputRate: number): LowPass {
  if (!(sampleRate >= MIN_RATE && sampleRate <= MAX_RATE)) {
    throw new InputError(
      `The sampling rate is ${sampleRate} Hz. Resample the audio to between ${MIN_RATE} and ${MAX_RATE} Hz.`,
    );
  }
  // Every usual rate above the longest cycle is a multiple of 20, which shortens the cycle enough.
  const rate = sampleRate > MAX_CYCLE ? 20 * Math.round(sampleRate / 20) : Math.round(sampleRate);
  const key = `${rate}:${outputRate}`;
  const lower = Math.min(rate, outputRate);
  const filter = filters.get(key) ?? designLowPass(rate, outputRate, CUTOFF * lower, FILTER_LENGTH / lower);
  filters.set(key, filter);
  return filter;
}

/** Turns blocks of one channel into a signal of up to 16 kHz, without DC. The result does not depend on the block sizes. */
export class Resampler {
  private readonly filter: LowPass;
  private readonly highPass: HighPass;
  private readonly emit: (samples: Float32Array) => void;
  /** Inputs that later outputs still need. */
  private held: Float32Array | undefined;

  /** `emit` must copy what it wants to keep. */
  constructor(sampleRate: number, emit: (samples: Float32Array) => void, outputRate = ANALYSIS_RATE) {
    this.filter = filterFor(sampleRate, outputRate);
    this.highPass = new HighPass(RUMBLE_CUTOFF, outputRate);
    this.emit = emit;
  }

  push(samples: Float32Array | Int16Array): void {
    for (let from = 0; from < samples.length; from += PIECE) this.filterPiece(samples.subarray(from, from + PIECE));
  }

  /** Emits the rest, and a few cycles beyond the end. */
  finish(): void {
    const last = this.held?.at(-1);
    if (last !== undefined) this.push(new Float32Array(CYCLES * this.filter.down + this.filter.taps).fill(last));
  }

  private filterPiece(piece: Float32Array | Int16Array): void {
    const { up, down, taps, lead } = this.filter;
    const heldCount = this.held?.length ?? lead;
    if (piece instanceof Int16Array) {
      integers.set(piece);
      kernels.widen(input.subarray(heldCount).byteOffset, integers.byteOffset, piece.length);
    } else {
      input.set(piece, heldCount);
    }
    if (this.held) input.set(this.held);
    else input.fill(input[lead], 0, lead);

    const available = heldCount + piece.length;
    const cycles = CYCLES * Math.max(0, Math.floor((available - taps) / (CYCLES * down)));
    this.held = input.slice(cycles * down, available);
    if (cycles === 0) return;
    slot.run(this.filter, output.byteOffset, input.byteOffset, cycles);
    const resampled = output.subarray(0, cycles * up);
    this.highPass.run(resampled);
    this.emit(resampled);
  }
}
