/** The decoders' inner loops, in AssemblyScript with SIMD. Every `usize` is an address. */
export { decodeFrame, frameByteCount } from "./flac-frame";
export { pickTriples, splitPairs, toFloats, toShorts } from "./samples";

/** The first address that the kernels do not use themselves. */
export function firstFreeAddress(): usize {
  return __heap_base;
}
