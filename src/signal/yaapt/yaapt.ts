/**
 * YAAPT (Zahorian & Hu 2008): a spectral track steers the search for periodicity in the waveform and its square, and
 * dynamic programming picks the final path. It runs on one stretch at a time, so nothing depends on the rest of a file.
 */
import { clamp } from "../../common/statistics.js";
import { cheapestPath, UNVOICED } from "./lattice.js";
import type { PitchRange } from "./range.js";
import { prepareSignals } from "./signals.js";
import { spectralTrack } from "./spectral-track.js";
import { temporalCandidates } from "./temporal-candidates.js";

const OCTAVE_STEP_COST = 1.2;
const VOICING_STEP_COST = 0.25;

/** The periodicity that a frame needs to be voiced: one half, and more once it is 10 dB below the speech around it. */
function unvoicedMerit(ratio: number): number {
  return 0.5 + 0.02 * Math.max(0, -ratio - 10);
}

/** Tracks one stretch, given its samples with their margins and its energy ratios, into `f0` and `periodicity`. */
export function trackStretch(
  samples: Float32Array,
  ratios: Float32Array,
  range: PitchRange,
  f0: Float32Array,
  periodicity: Float32Array,
): void {
  prepareSignals(samples);
  const lattice = temporalCandidates(spectralTrack(ratios, range), ratios, range);
  const { width, pitches, costs } = lattice;
  for (let frame = 0; frame < ratios.length; frame++) {
    costs[(frame + 1) * width - 1] = 1 - unvoicedMerit(ratios[frame]);
  }
  const path = cheapestPath(lattice, OCTAVE_STEP_COST, VOICING_STEP_COST);
  for (let frame = 0; frame < path.length; frame++) {
    if (pitches[path[frame]] === UNVOICED) continue;
    f0[frame] = 2 ** pitches[path[frame]];
    periodicity[frame] = clamp(1 - costs[path[frame]], 0, 1);
  }
}
