/**
 * The WebAssembly kernels and their memory. Modules reserve their regions once, on loading. A region's contents last
 * only for one synchronous call, so recordings that are analysed at the same time cannot disturb each other.
 */
import { KERNELS_BASE64, type Kernels } from "./kernels.generated.js";

const PAGES = 80;
/** Kernels may run a few vectors past the end of their data. */
const SLACK_BYTES = 256;

const memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
const module = new WebAssembly.Module(Buffer.from(KERNELS_BASE64, "base64"));
export const kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;

let reservedBytes = 1024;

interface ArrayType<T> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** A view of the kernels' memory. Its `byteOffset` is the address to pass to them. */
export function reserve<T>(type: ArrayType<T>, length: number): T {
  const view = new type(memory.buffer, reservedBytes, length);
  reservedBytes += Math.ceil((length * type.BYTES_PER_ELEMENT) / 64) * 64 + SLACK_BYTES;
  return view;
}

/** The number of frames that the kernels process side by side. */
export const LANES = 4;

/** The address of space for `length` vectors. */
export function reserveLanes(length: number): number {
  return reserve(Float32Array, LANES * length).byteOffset;
}

/** The address of a lasting copy of a table. */
export function storeTable(type: ArrayType<Float32Array | Int32Array>, values: ArrayLike<number>): number {
  const view = reserve(type, values.length);
  view.set(values);
  return view.byteOffset;
}
