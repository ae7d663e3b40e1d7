/** One channel of a FLAC frame: a linear prediction, and what it missed (RFC 9639, section 9.2). */
import type { BitReader } from "./bits.js";

const FIXED_PREDICTORS = [[], [1], [2, -1], [3, -3, 1], [4, -6, 4, -1]];
const [CONSTANT, VERBATIM, FIXED, LINEAR] = [0, 1, 8, 32];
const UNROLLED = 8;
/** When its first calls are long, V8 often settles for a version of the quick loop that is half as fast. */
const RUN_LENGTH = 512;

/** Fills `samples`. Throws a RangeError when the bits make no sense. */
export function readSubframe(bits: BitReader, fullDepth: number, samples: Int32Array): void {
  const type = bits.unsigned(7);
  const wasted = bits.unsigned(1) ? bits.unary() + 1 : 0;
  const depth = fullDepth - wasted;
  if (depth < 1) throw new RangeError("No bits are left.");

  if (type === CONSTANT) samples.fill(bits.signed(depth));
  else if (type === VERBATIM) readPlain(bits, depth, samples, 0, samples.length);
  else readPredicted(bits, type, depth, samples);
  if (wasted > 0) for (let i = 0; i < samples.length; i++) samples[i] <<= wasted;
}

function readPredicted(bits: BitReader, type: number, depth: number, samples: Int32Array): void {
  const isLinear = type >= LINEAR && type < 2 * LINEAR;
  if (!isLinear && !FIXED_PREDICTORS[type - FIXED]) throw new RangeError("Unknown kind of subframe.");
  const order = isLinear ? type - LINEAR + 1 : type - FIXED;
  readPlain(bits, depth, samples, 0, order);

  const weights = new Int32Array(Math.max(UNROLLED, order));
  let shift = 0;
  if (isLinear) {
    const precision = bits.unsigned(4) + 1;
    shift = bits.unsigned(5);
    readPlain(bits, precision, weights, 0, order);
  } else weights.set(FIXED_PREDICTORS[order]);

  readResidual(bits, order, samples);
  if (depth + shift > 32) predictWide(samples, weights, order, shift);
  else {
    // The quick loop needs eight samples behind it.
    predictWide(samples.subarray(0, UNROLLED), weights, order, shift);
    for (let start = Math.max(order, UNROLLED); start < samples.length; start += RUN_LENGTH) {
      predictNarrow(samples, start, weights, order, shift, depth);
    }
  }
}

function readPlain(bits: BitReader, depth: number, target: Int32Array, from: number, to: number): void {
  for (let i = from; i < to; i++) target[i] = bits.signed(depth);
}

function readResidual(bits: BitReader, order: number, samples: Int32Array): void {
  const parameterBits = bits.unsigned(2) + 4;
  const length = samples.length >> bits.unsigned(4);
  if (length === 0 || length < order) throw new RangeError("The partitions are too short.");
  for (let start = 0; start < samples.length; start += length) {
    const from = Math.max(start, order);
    const parameter = bits.unsigned(parameterBits);
    if (parameter === (1 << parameterBits) - 1) readPlain(bits, bits.unsigned(5), samples, from, start + length);
    else bits.rice(parameter, samples, from, start + length);
  }
}

/**
 * In 32-bit integers, with the usual eight taps in local variables. The sum may overflow, but that spoils only bits
 * above `depth`, which are dropped.
 */
function predictNarrow(
  samples: Int32Array,
  start: number,
  weights: Int32Array,
  order: number,
  shift: number,
  depth: number,
): void {
  const spare = 32 - depth;
  const end = Math.min(samples.length, start + RUN_LENGTH);
  // `| 0` lets the compiler keep them as machine integers.
  let [s1, s2, s3, s4] = [
    samples[start - 1] | 0,
    samples[start - 2] | 0,
    samples[start - 3] | 0,
    samples[start - 4] | 0,
  ];
  let [s5, s6, s7, s8] = [
    samples[start - 5] | 0,
    samples[start - 6] | 0,
    samples[start - 7] | 0,
    samples[start - 8] | 0,
  ];
  const [w1, w2, w3, w4] = [weights[0] | 0, weights[1] | 0, weights[2] | 0, weights[3] | 0];
  const [w5, w6, w7, w8] = [weights[4] | 0, weights[5] | 0, weights[6] | 0, weights[7] | 0];
  for (let i = start; i < end; i++) {
    let sum = (Math.imul(w8, s8) + Math.imul(w7, s7) + Math.imul(w6, s6) + Math.imul(w5, s5)) | 0;
    for (let tap = UNROLLED; tap < order; tap++) sum = (sum + Math.imul(weights[tap], samples[i - 1 - tap])) | 0;
    sum = (sum + Math.imul(w4, s4) + Math.imul(w3, s3) + Math.imul(w2, s2) + Math.imul(w1, s1)) | 0;
    s8 = s7;
    s7 = s6;
    s6 = s5;
    s5 = s4;
    s4 = s3;
    s3 = s2;
    s2 = s1;
    s1 = ((samples[i] + (sum >> shift)) << spare) >> spare;
    samples[i] = s1;
  }
}

/** In doubles, which hold the 45 bits that deep samples can need. */
function predictWide(samples: Int32Array, weights: Int32Array, order: number, shift: number): void {
  const scale = 1 / (1 << shift);
  for (let i = order; i < samples.length; i++) {
    let sum = 0;
    for (let tap = order - 1; tap >= 0; tap--) sum += weights[tap] * samples[i - 1 - tap];
    samples[i] += Math.floor(sum * scale);
  }
}
