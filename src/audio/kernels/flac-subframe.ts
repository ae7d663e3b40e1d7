/** One channel of a FLAC frame: a linear prediction, and what it missed (RFC 9639, section 9.2). */
import { hasOverrun, rice, signed, unary, unsigned } from "./bits";

const CONSTANT = 0;
const VERBATIM = 1;
const FIXED = 8;
const LINEAR = 32;
const MAX_FIXED_ORDER = 4;
const MAX_ORDER = 32;
const FIXED_WEIGHTS = memory.data<i32>([0, 0, 0, 0, 1, 0, 0, 0, 2, -1, 0, 0, 3, -3, 1, 0, 4, -6, 4, -1]);
const weights = memory.data(4 * MAX_ORDER, 16);

/** Fills `count` words, before which a few more must be readable. False when the bits make no sense. */
export function readSubframe(fullDepth: i32, samples: usize, count: i32): bool {
  const end = samples + (count << 2);
  const type = unsigned(7);
  const wasted = unsigned(1) ? unary() + 1 : 0;
  const depth = fullDepth - wasted;
  if (depth < 1) return false;

  if (type === CONSTANT) {
    const value = signed(depth);
    for (let at = samples; at < end; at += 4) store<i32>(at, value);
  } else if (type === VERBATIM) readPlain(depth, samples, end);
  else if (!readPredicted(type, depth, samples, count)) return false;
  if (wasted > 0) for (let at = samples; at < end; at += 4) store<i32>(at, load<i32>(at) << wasted);
  return !hasOverrun();
}

function readPredicted(type: i32, depth: i32, samples: usize, count: i32): bool {
  const isLinear = type >= LINEAR;
  const order = isLinear ? type - LINEAR + 1 : type - FIXED;
  if (order < 0 || order > min(count, isLinear ? MAX_ORDER : MAX_FIXED_ORDER)) return false;
  readPlain(depth, samples, samples + (order << 2));

  memory.fill(weights, 0, 4 * MAX_ORDER);
  let shift = 0;
  if (isLinear) {
    const precision = unsigned(4) + 1;
    shift = unsigned(5);
    readPlain(precision, weights, weights + (order << 2));
  } else v128.store(weights, v128.load(FIXED_WEIGHTS + (order << 4)));

  if (!readResidual(order, samples, count)) return false;
  predict(samples + (order << 2), samples + (count << 2), order, shift);
  return true;
}

function readPlain(depth: i32, from: usize, to: usize): void {
  for (let at = from; at < to; at += 4) store<i32>(at, signed(depth));
}

function readResidual(order: i32, samples: usize, count: i32): bool {
  const parameterBits = unsigned(2) + 4;
  const length = count >> unsigned(4);
  if (parameterBits > 5 || length === 0 || length < order || count % length !== 0) return false;
  for (let start = 0; start < count && !hasOverrun(); start += length) {
    const from = samples + (max(start, order) << 2);
    const to = samples + ((start + length) << 2);
    const parameter = unsigned(parameterBits);
    if (parameter === (1 << parameterBits) - 1) readPlain(unsigned(5), from, to);
    else rice(parameter, from, to);
  }
  return true;
}

/** Adds the prediction to each residual. The latest sample is added last, as every other term can be ready before it. */
function predict(from: usize, to: usize, order: i32, shift: i64): void {
  if (from >= to) return;
  const orderBytes: usize = order << 2;
  const first = <i64>load<i32>(weights);
  let latest = <i64>load<i32>(from - 4);
  // The eight samples before the next begin here.
  let past = from - 32;
  do {
    let sum = fourTerms(weights + 16, past) + term(weights + 12, past + 16) + term(weights + 8, past + 20);
    for (let tap: usize = 32; tap < orderBytes; tap += 16) sum += fourTerms(weights + tap, past + 16 - tap);
    sum += term(weights + 4, past + 24);
    latest = <i64>load<i32>(past, 32) + ((sum + first * latest) >> shift);
    store<i32>(past, <i32>latest, 32);
    past += 4;
  } while (past < to - 32);
}

function term(weight: usize, sample: usize): i64 {
  return <i64>load<i32>(weight) * <i64>load<i32>(sample);
}

function fourTerms(weight: usize, sample: usize): i64 {
  const near =
    <i64>load<i32>(weight) * <i64>load<i32>(sample, 12) + <i64>load<i32>(weight, 4) * <i64>load<i32>(sample, 8);
  return (
    near + <i64>load<i32>(weight, 8) * <i64>load<i32>(sample, 4) + <i64>load<i32>(weight, 12) * <i64>load<i32>(sample)
  );
}
