/** Pitch candidates, and the cheapest path through them, for both of YAAPT's searches. */
import { type Curve, oneMinus, plus, times } from "../arithmetic.js";
import { addressOf, joined, kernels, newCurve, zeroPadded } from "../workspace.js";

/** Several candidates for every frame, as one curve after another, or the one on a path. */
export interface Candidates {
  /** The base-2 logarithm of the frequency, or 0 for "unvoiced". */
  readonly pitch: Curve;
  readonly cost: Curve;
}

/** A cost that no path accepts while it has a choice. */
const PROHIBITIVE = 100;

/** The best peak of every frame, then the second best, and so on. Both are 0 where there is none. */
export interface Peaks {
  readonly merit: Curve;
  readonly position: Curve;
}

/** Runs a kernel that finds `count` peaks a frame. */
export function peaksFrom(count: number, frames: number, find: (output: number) => void): Peaks {
  const output = newCurve(2 * count * frames).fill(0);
  find(output.byteOffset);
  return { merit: output.subarray(0, count * frames), position: output.subarray(count * frames) };
}

/** A candidate costs 1 minus its merit, in the frames where it exists. */
export function candidatesOf(pitch: Curve, merit: Curve, exists: Curve): Candidates {
  return { pitch, cost: plus(oneMinus(merit), times(oneMinus(exists), PROHIBITIVE)) };
}

/** Adds the candidate "unvoiced" at a cost for each frame. */
export function orUnvoiced({ pitch, cost }: Candidates, unvoicedCost: Curve): Candidates {
  return { pitch: zeroPadded(pitch, 0, unvoicedCost.length), cost: joined(cost, unvoicedCost) };
}

/**
 * The pitch and cost along the Viterbi path, on which a step costs by the octave or by the change of voicing. It steps
 * over the frames where `mask` is 0, and gives 0 there.
 */
export function cheapestPath(candidates: Candidates, mask: Curve, octaveCost: number, voicingCost: number): Candidates {
  const frames = mask.length;
  const { length } = candidates.pitch;
  const pitch = newCurve(frames);
  const cost = newCurve(frames);
  // biome-ignore format: the arguments read better in groups
  kernels.cheapestPath(
    pitch.byteOffset, cost.byteOffset,
    addressOf(candidates.pitch), addressOf(candidates.cost), addressOf(mask), frames, length / frames,
    octaveCost, voicingCost, newCurve(length).byteOffset,
  );
  return { pitch, cost };
}
