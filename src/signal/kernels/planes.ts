/** "Planes" hold one curve over frames for each step of a frequency scale, `stride` bytes apart. */
import { applyBank } from "./bank";
import { FFT_SIZE, FRAMES_A, FRAMES_B, powerSpectra } from "./fft";
import { nextGroup, scatterPeaks } from "./groups";
import { gatherFrames, setLane } from "./lanes";
import { strongestPeaks } from "./peaks";
import { valueAt } from "./values";

const MAX_STEPS = 128;
const column = memory.data(16 * MAX_STEPS, 16);

/** The power in each row of `bank`, eight frames at a time. The signal's address is that of the start of frame 0. */
export function spectrogram(
  plane: usize,
  stride: usize,
  frames: i32,
  signal: usize,
  hop: i32,
  window: usize,
  fft: usize,
  bank: usize,
  steps: i32,
): void {
  for (let frame = 0; frame < frames; frame += 8) {
    gatherFrames(FRAMES_A, signal + ((frame * hop) << 2), 0, hop, 2 * hop, 3 * hop, FFT_SIZE);
    gatherFrames(FRAMES_B, signal + (((frame + 4) * hop) << 2), 0, hop, 2 * hop, 3 * hop, FFT_SIZE);
    powerSpectra(window, FFT_SIZE, fft);
    applyBank(plane + (frame << 2), stride, bank, steps);
  }
}

/**
 * Four rectified planes of `steps` curves from `inputCount` planes of `inputSteps`, eight frames at a time. Each tap is
 * a distance in steps and one in frames, as floats. `weights` holds four biases, and then four weights for each tap and
 * input plane. Steps beyond the input count as zeros, and the curves need a margin of zeros for the frames beyond.
 */
export function convolvePlanes(
  output: usize,
  steps: i32,
  input: usize,
  inputSteps: i32,
  inputCount: i32,
  stride: usize,
  frames: i32,
  taps: usize,
  tapCount: i32,
  weights: usize,
): void {
  const inputSize = inputSteps * stride;
  const size = steps * stride;
  for (let step = 0; step < steps; step++) {
    for (let frame = 0; frame < frames; frame += 8) {
      let earlyA = v128.load32_splat(weights);
      let earlyB = v128.load32_splat(weights, 4);
      let earlyC = v128.load32_splat(weights, 8);
      let earlyD = v128.load32_splat(weights, 12);
      let lateA = earlyA;
      let lateB = earlyB;
      let lateC = earlyC;
      let lateD = earlyD;
      for (let tap = 0; tap < tapCount; tap++) {
        const source = step + <i32>valueAt(taps, 2 * tap);
        if (<u32>source >= <u32>inputSteps) continue;
        let at = input + source * stride + ((frame + <i32>valueAt(taps, 2 * tap + 1)) << 2);
        let weight = weights + ((1 + tap * inputCount) << 4);
        for (const end = weight + (inputCount << 4); weight < end; weight += 16) {
          const early = v128.load(at);
          const late = v128.load(at, 16);
          const a = v128.load32_splat(weight);
          earlyA = f32x4.add(earlyA, f32x4.mul(early, a));
          lateA = f32x4.add(lateA, f32x4.mul(late, a));
          const b = v128.load32_splat(weight, 4);
          earlyB = f32x4.add(earlyB, f32x4.mul(early, b));
          lateB = f32x4.add(lateB, f32x4.mul(late, b));
          const c = v128.load32_splat(weight, 8);
          earlyC = f32x4.add(earlyC, f32x4.mul(early, c));
          lateC = f32x4.add(lateC, f32x4.mul(late, c));
          const d = v128.load32_splat(weight, 12);
          earlyD = f32x4.add(earlyD, f32x4.mul(early, d));
          lateD = f32x4.add(lateD, f32x4.mul(late, d));
          at += inputSize;
        }
      }
      const target = output + step * stride + (frame << 2);
      storeRectified(target, earlyA, lateA);
      storeRectified(target + size, earlyB, lateB);
      storeRectified(target + 2 * size, earlyC, lateC);
      storeRectified(target + 3 * size, earlyD, lateD);
    }
  }
}

function storeRectified(target: usize, early: v128, late: v128): void {
  v128.store(target, f32x4.pmax(early, f32x4.splat(0)));
  v128.store(target, f32x4.pmax(late, f32x4.splat(0)), 16);
}

/** The `peakCount` highest peaks between steps `first` and `last` of each frame. `mask` selects every frame. */
export function planePeaks(
  output: usize,
  peakCount: i32,
  mask: usize,
  frames: i32,
  plane: usize,
  stride: usize,
  first: i32,
  last: i32,
): void {
  for (let frame = 0; frame < frames; frame += 4) {
    nextGroup(mask, frame, frames);
    for (let step = first; step <= last; step++) setLane(column, step, v128.load(plane + step * stride + (frame << 2)));
    strongestPeaks(peakCount, column, first, last, f32x4.splat(1), 0);
    scatterPeaks(output, peakCount, frames);
  }
}
