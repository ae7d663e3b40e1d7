/**
 * The inner loops, in AssemblyScript with SIMD. They keep no state and decide nothing: every threshold and weight is an
 * argument, and every `usize` is an address that `../workspace.ts` handed out.
 *
 * A hot loop is a `do`-`while` that steps an address. V8 lifts no calculation out of a loop that might not run at all.
 */
export { readColumn, writeBands, writeColumn } from "./columns";
export { convolve, interleave } from "./convolution";
export { correlationPeaks } from "./correlation";
export { encodeDpcm } from "./dpcm";
export { combine, transform } from "./elementwise";
export { biquad, blockPowers, widen } from "./filters";
export { measureFrames } from "./frames";
export { harmonicPeaks } from "./harmonics";
export { levelGrams, lookUp } from "./levels";
export { cheapestPath } from "./path";
export { fold, subtractPeriods } from "./periods";
export { convolvePlanes, planePeaks, spectrogram } from "./planes";
export { resample, windowedSinc } from "./polyphase";
export { positiveMedian, summarise, summaryOf } from "./ranges";
export { fadingMaximum, fadingSum, fillZeros, movingSum, runMaximum, smooth, widenMaximum } from "./scans";
export { centreBands } from "./spectrogram";
export { backward, forward, likelihoodsOf } from "./trellis";
export { convolveInPairs } from "./winograd";

/** The first address that the kernels do not use for their own scratch space. */
export function firstFreeAddress(): usize {
  return __heap_base;
}
