/** The WebAssembly kernels and their memory: tables that last, and above them room for the curves of one calculation. */
import { InputError } from "../common/errors.js";
import { KERNELS_BASE64, type Kernels } from "./kernels.generated.js";

/** 16 MB. The memory cannot grow, as that would cut loose every view of it, but a page costs nothing until it is used. */
const PAGES = 256;
/** Kernels may run a few vectors past the end of their data. */
const SLACK_BYTES = 64;

const memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
const compiled = new WebAssembly.Module(Buffer.from(KERNELS_BASE64, "base64"));
export const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Kernels;
const { buffer } = memory;
const SIZE = buffer.byteLength;

let firstFree = kernels.firstFreeAddress();
let depth = 0;

function claim(bytes: number): number {
  const address = (firstFree + 15) & ~15;
  if (address + bytes + SLACK_BYTES > SIZE) {
    throw new InputError("An utterance is too long to analyse. Divide it into parts of under a minute.");
  }
  firstFree = address + bytes + SLACK_BYTES;
  return address;
}

interface ArrayType<T> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** A lasting view of the kernels' memory, for a module to take when it loads. Its `byteOffset` is its address. */
export function reserve<T>(type: ArrayType<T>, length: number): T {
  return new type(buffer, claim(length * type.BYTES_PER_ELEMENT), length);
}

/** The address of a lasting copy of a table. */
export function storeTable(values: ArrayLike<number>): number {
  const view = reserve(Float32Array, values.length);
  view.set(values);
  return view.byteOffset;
}

/**
 * Runs a calculation whose curves stay in the kernels' memory, which saves copying each one in and out. They last only
 * until it returns, so it must not be asynchronous, and must copy out any curve that it wants to keep.
 */
export function withCurves<T>(calculate: () => T): T {
  const mark = firstFree;
  depth++;
  try {
    return calculate();
  } finally {
    depth--;
    firstFree = mark;
  }
}

/** Whether `withCurves` is running. */
export function isCalculating(): boolean {
  return depth > 0;
}

/** Room for a curve, with any contents. Only within `withCurves`. */
export function newCurve(length: number): Float32Array {
  return new Float32Array(buffer, claim(4 * length), length);
}

/** The address of a curve, or of a copy when it lies outside the kernels' memory. Only within `withCurves`. */
export function addressOf(curve: Float32Array): number {
  return (curve.buffer === buffer ? curve : copyOf(curve)).byteOffset;
}

/** Only within `withCurves`. */
export function copyOf(values: ArrayLike<number>): Float32Array {
  const copy = newCurve(values.length);
  copy.set(values);
  return copy;
}
