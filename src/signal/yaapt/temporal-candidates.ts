/** YAAPT's temporal stage: peaks of the normalised cross-correlation (NCCF) of both signals, near the spectral track. */
import { kernels, LANES, reserve, reserveLanes } from "../workspace.js";
import { mayBeVoiced } from "./energy-ratio.js";
import { emptyLattice, type Lattice } from "./lattice.js";
import { type PitchRange, WIDEST_RANGE } from "./range.js";
import { gatherAround, PITCH_RATE, SIGNALS } from "./signals.js";

const PER_SIGNAL = 2;
/** Each frame's last place is left for the unvoiced candidate. */
const WIDTH = SIGNALS.length * PER_SIGNAL + 1;
/** The correlation is sampled at half lags. */
const STEPS_PER_SECOND = 2 * PITCH_RATE;
/** Samples compared at each lag: 16 ms, so that with one period a frame spans about 25 ms. */
const WINDOW = 64;
/** The search reaches just past an octave from the spectral track, so that it can overrule an error there. */
const SEARCH_RATIO = 2.2;
const DISAGREEMENT_PENALTY = 0.45;
/** Squaring also squares the noise. */
const SQUARED_TRUST = 0.8;
const LOWEST_MERIT = 0.2;

const frameLengthFor = (lastLag: number) => 4 * Math.ceil((WINDOW + lastLag + 8) / 4);
const MAX_LAG = Math.ceil(PITCH_RATE / WIDEST_RANGE.floor) + 1;

const lanes = reserveLanes(frameLengthFor(MAX_LAG));
const energies = reserveLanes(frameLengthFor(MAX_LAG) + 1);
const correlation = reserveLanes(2 * (MAX_LAG + 5));
const expected = reserve(Float32Array, LANES);
const peaks = reserve(Float32Array, 2 * PER_SIGNAL * LANES);

/** The voiced candidates of the prepared stretch. Each costs 1 minus its merit. */
export function temporalCandidates(spectral: Float32Array, ratios: Float32Array, range: PitchRange): Lattice {
  const frames: number[] = [];
  for (let frame = 0; frame < ratios.length; frame++) if (mayBeVoiced(ratios[frame])) frames.push(frame);
  const lattice = emptyLattice(ratios.length, WIDTH);
  for (let first = 0; first < frames.length; first += LANES) {
    for (let lane = 0; lane < LANES; lane++) {
      expected[lane] = STEPS_PER_SECOND / 2 ** spectral[frames[Math.min(first + lane, frames.length - 1)]];
    }
    const shortest = Math.min(expected[0], expected[1], expected[2], expected[3]) / 2 / SEARCH_RATIO;
    const longest = (Math.max(expected[0], expected[1], expected[2], expected[3]) / 2) * SEARCH_RATIO;
    const firstLag = Math.floor(Math.max(shortest, PITCH_RATE / range.ceiling)) - 1;
    const lastLag = Math.ceil(Math.min(longest, PITCH_RATE / range.floor)) + 1;
    const length = frameLengthFor(lastLag);
    for (let signal = 0; signal < SIGNALS.length; signal++) {
      gatherAround(lanes, SIGNALS[signal], frames, first, length);
      kernels.normalisedCorrelation(correlation, lanes, length, WINDOW, firstLag, lastLag, energies);
      kernels.strongestPeaks(
        peaks.byteOffset,
        PER_SIGNAL,
        correlation,
        2 * firstLag,
        2 * lastLag,
        expected.byteOffset,
        DISAGREEMENT_PENALTY,
      );
      addPeaks(lattice, frames, first, signal, range);
    }
  }
  return lattice;
}

function addPeaks(
  { pitches, costs }: Lattice,
  frames: readonly number[],
  first: number,
  signal: number,
  range: PitchRange,
): void {
  const trust = signal === 0 ? 1 : SQUARED_TRUST;
  for (let lane = 0; lane < LANES && first + lane < frames.length; lane++) {
    for (let rank = 0; rank < PER_SIGNAL; rank++) {
      const merit = trust * peaks[2 * rank * LANES + lane];
      const hertz = STEPS_PER_SECOND / peaks[(2 * rank + 1) * LANES + lane];
      if (merit < LOWEST_MERIT || hertz < 0.98 * range.floor || hertz > 1.02 * range.ceiling) continue;
      const index = frames[first + lane] * WIDTH + signal * PER_SIGNAL + rank;
      pitches[index] = Math.log2(hertz);
      costs[index] = 1 - merit;
    }
  }
}
