/**
 * The SIMD inner loops, in AssemblyScript. They keep no state and allocate nothing: every `usize` is an address that
 * `../workspace.ts` handed out.
 */
export { normalisedCorrelation } from "./correlation";
export { powerSpectra } from "./fft";
export { biquad, resample, square, widen } from "./filters";
export { addMagnitudes, harmonicProducts } from "./harmonics";
export { gatherFrames, rectifiedSum, sumOfSquares, weightedSums } from "./lanes";
export { logarithms, sumOfExponentials } from "./logarithm";
export { strongestPeaks } from "./peaks";
