/** Pitch candidates, and the cheapest path through them, for both of YAAPT's searches. */
import { type Curve, oneMinus, plus, times } from "../arithmetic.js";
import { addressOf, kernels, newCurve } from "../workspace.js";

/** One candidate in every frame. */
export interface Candidate {
  /** The base-2 logarithm of the frequency, or 0 for "unvoiced". */
  readonly pitch: Curve;
  readonly cost: Curve;
}

/** A cost that no path accepts while it has a choice. */
const PROHIBITIVE = 100;

/** Runs a kernel that finds `count` peaks a frame. Merits and positions are 0 where it finds none. */
export function peaksFrom(
  count: number,
  frames: number,
  find: (output: number) => void,
): { merit: Curve; position: Curve }[] {
  const output = newCurve(2 * count * frames).fill(0);
  find(output.byteOffset);
  const row = (index: number) => output.subarray(index * frames, (index + 1) * frames);
  return Array.from({ length: count }, (_, rank) => ({ merit: row(rank), position: row(count + rank) }));
}

/** A candidate costs 1 minus its merit, in the frames where it exists. */
export function candidateOf(pitch: Curve, merit: Curve, exists: Curve): Candidate {
  return { pitch, cost: plus(oneMinus(merit), times(oneMinus(exists), PROHIBITIVE)) };
}

/**
 * The pitch and cost along the Viterbi path, on which a step costs by the octave or by the change of voicing. It steps
 * over the frames where `mask` is 0, and gives 0 there.
 */
export function cheapestPath(
  candidates: readonly Candidate[],
  mask: Curve,
  octaveCost: number,
  voicingCost: number,
): Candidate {
  const frames = mask.length;
  const [pitches, costs, origins] = [0, 1, 2].map(() => newCurve(candidates.length * frames));
  for (const [i, { pitch, cost }] of candidates.entries()) {
    pitches.set(pitch, i * frames);
    costs.set(cost, i * frames);
  }
  const [pitch, cost] = [newCurve(frames), newCurve(frames)];
  // biome-ignore format: the arguments read better in groups
  kernels.cheapestPath(
    pitch.byteOffset, cost.byteOffset,
    pitches.byteOffset, costs.byteOffset, addressOf(mask), frames, candidates.length,
    octaveCost, voicingCost, origins.byteOffset,
  );
  return { pitch, cost };
}
