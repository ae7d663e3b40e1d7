/** The WebAssembly kernels and their memory: tables that last, and above them room for the curves of one calculation. */
import { instantiate } from "../common/webassembly.js";
import { KERNELS_BASE64, type Kernels } from "./kernels.generated.js";

/** Kernels may run a few vectors past the end of their data. */
const SLACK_BYTES = 64;

const { exports, memory, grow } = instantiate<Kernels>(KERNELS_BASE64);
export const kernels = exports;
let { buffer } = memory;
let size = buffer.byteLength;
let firstFree = (kernels.firstFreeAddress() + 15) & ~15;
let depth = 0;

/** Growing cuts loose every view of the memory, so it has to wait until the calculation has been left. */
class OutOfRoom {
  readonly bytes: number;
  constructor(bytes: number) {
    this.bytes = bytes;
  }
}

/**
 * Runs a calculation whose curves stay in the kernels' memory, which saves copying each one in and out. They last only
 * until it returns, so it must not be asynchronous, and must copy out any curve that it wants to keep. When the memory
 * proves too small, it grows and the calculation starts again, so that must be harmless.
 */
export function withCurves<T>(calculate: () => T): T {
  const mark = firstFree;
  depth++;
  try {
    return calculate();
  } catch (error) {
    if (!(error instanceof OutOfRoom) || depth > 1) throw error;
    buffer = grow(2 * error.bytes);
    size = buffer.byteLength;
  } finally {
    depth--;
    firstFree = mark;
  }
  return withCurves(calculate);
}

/** Whether `withCurves` is running. */
export function isCalculating(): boolean {
  return depth > 0;
}

function allocate(bytes: number): number {
  const address = firstFree;
  if (address + bytes + SLACK_BYTES > size) throw new OutOfRoom(address + bytes);
  firstFree = (address + bytes + SLACK_BYTES + 15) & ~15;
  return address;
}

/** Room for a curve, with any contents. Only within `withCurves`, like the functions below. */
export function newCurve(length: number): Float32Array {
  return new Float32Array(buffer, allocate(4 * length), length);
}

export function newIntegers(length: number): Int16Array {
  return new Int16Array(buffer, allocate(2 * length), length);
}

export function newBytes(length: number): Uint8Array {
  return new Uint8Array(buffer, allocate(length), length);
}

/** The address of a curve, or of a copy when it lies outside the kernels' memory. */
export function addressOf(curve: Float32Array): number {
  return (curve.buffer === buffer ? curve : copyOf(curve)).byteOffset;
}

export function copyOf(values: ArrayLike<number>): Float32Array {
  const copy = newCurve(values.length);
  copy.set(values);
  return copy;
}

/** End to end. */
export function joined(...curves: Float32Array[]): Float32Array {
  const whole = newCurve(curves.reduce((length, curve) => length + curve.length, 0));
  for (let i = 0, at = 0; i < curves.length; at += curves[i++].length) whole.set(curves[i], at);
  return whole;
}

export function zeroPadded(values: Float32Array, before: number, after: number): Float32Array {
  const copy = newCurve(before + values.length + after);
  copy.set(values, before);
  return copy.fill(0, 0, before).fill(0, before + values.length);
}

/** The address of a lasting copy of a table. For a module to call as it loads. */
export function storeTable(values: ArrayLike<number>): number {
  return copyOf(values).byteOffset;
}
