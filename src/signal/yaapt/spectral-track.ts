/** YAAPT's spectral stage: a coarse but robust pitch track from the spectral harmonics correlation (SHC). */
import { median } from "../../common/statistics.js";
import { fillUnvoiced } from "../contour.js";
import { BINS, FFT_SIZE, FRAME_LANES, POWER_LANES, storeHammingWindow, transformFrames } from "../spectrum.js";
import { kernels, LANES, reserve, reserveLanes, storeTable } from "../workspace.js";
import { cheapestPath, emptyLattice, type Lattice } from "./lattice.js";
import { type PitchRange, WIDEST_RANGE } from "./range.js";
import { gatherAround, PITCH_RATE, SIGNALS } from "./signals.js";

const CANDIDATES = 4;
const STEPS_PER_OCTAVE = 36;
/** The highest frequency, in Hz, that the band-pass leaves usable. */
const BAND_EDGE = 1700;
/** Frames with a lower energy ratio, in dB, are too noisy to steer by. */
const CLEAR_RATIO = -13;
/** Keeps one missing harmonic from wiping out a candidate. */
const MAGNITUDE_FLOOR = 0.02;
/** By the step. A nearly pure voice fits half its pitch equally well, so an octave up counts half as much again. */
const HIGHER_IS_BETTER = 1.5 ** (1 / STEPS_PER_OCTAVE);
const OCTAVE_STEP_COST = 1;
const ATYPICAL_OCTAVE_COST = 0.2;

/** The SHC is computed on a logarithmic grid that starts just under the lowest floor. */
const GRID_START = Math.log2(WIDEST_RANGE.floor) - 2 / STEPS_PER_OCTAVE;
const stepOf = (hertz: number) => Math.round((Math.log2(hertz) - GRID_START) * STEPS_PER_OCTAVE);
const GRID_SIZE = stepOf(WIDEST_RANGE.ceiling) + 3;

/** A high voice has fewer than four harmonics in the band, so its last one stands in for the rest. */
const harmonicBins = storeTable(
  Float32Array,
  new Float32Array(4 * GRID_SIZE).map((_, i) => {
    const hertz = 2 ** (GRID_START + (i >> 2) / STEPS_PER_OCTAVE);
    return (Math.min((i % 4) + 1, Math.floor(BAND_EDGE / hertz)) * hertz * FFT_SIZE) / PITCH_RATE;
  }),
);
const window = storeHammingWindow(FFT_SIZE);
const correlation = reserveLanes(GRID_SIZE);
const noExpectation = storeTable(Float32Array, [1, 1, 1, 1]);
const peaks = reserve(Float32Array, 2 * CANDIDATES * LANES);

/** A pitch, as log2 Hz, for every frame of the prepared stretch. */
export function spectralTrack(ratios: Float32Array, range: PitchRange): Float32Array {
  // The 64 ms windows overlap so much that every other frame is enough.
  const frames: number[] = [];
  for (let frame = 0; frame < ratios.length; frame += 2) if (ratios[frame] > CLEAR_RATIO) frames.push(frame);
  const track = new Float32Array(ratios.length);
  if (frames.length === 0) return track.fill(Math.log2(range.floor * range.ceiling) / 2);

  const lattice = emptyLattice(frames.length, CANDIDATES);
  for (let first = 0; first < frames.length; first += LANES) addCandidates(lattice, frames, first, range);
  favourTypicalPitch(lattice);
  const path = cheapestPath(lattice, OCTAVE_STEP_COST, 0);
  for (let i = 0; i < frames.length; i++) track[frames[i]] = lattice.pitches[path[i]];
  return fillUnvoiced(track);
}

function addCandidates({ pitches, costs }: Lattice, frames: readonly number[], first: number, range: PitchRange): void {
  const lowest = stepOf(range.floor) - 1;
  const highest = stepOf(range.ceiling) + 1;
  gatherAround(FRAME_LANES[0], SIGNALS[0], frames, first, FFT_SIZE);
  gatherAround(FRAME_LANES[1], SIGNALS[1], frames, first, FFT_SIZE);
  transformFrames(window, FFT_SIZE);
  kernels.addMagnitudes(POWER_LANES[0], POWER_LANES[1], BINS, MAGNITUDE_FLOOR);
  kernels.harmonicProducts(correlation, POWER_LANES[0], harmonicBins, highest + 1, HIGHER_IS_BETTER);
  kernels.strongestPeaks(peaks.byteOffset, CANDIDATES, correlation, lowest, highest, noExpectation, 0);

  for (let lane = 0; lane < LANES && first + lane < frames.length; lane++) {
    const row = (first + lane) * CANDIDATES;
    pitches[row] = GRID_START + (lowest + highest) / 2 / STEPS_PER_OCTAVE;
    costs[row] = 1;
    for (let rank = 0; rank < CANDIDATES; rank++) {
      const merit = peaks[2 * rank * LANES + lane];
      if (merit === 0) break;
      pitches[row + rank] = GRID_START + peaks[(2 * rank + 1) * LANES + lane] / STEPS_PER_OCTAVE;
      costs[row + rank] = 1 - Math.cbrt(merit / peaks[lane]);
    }
  }
}

/** Candidates far from the stretch's usual best one cost more, which mends most octave errors. */
function favourTypicalPitch({ pitches, costs }: Lattice): void {
  const best = new Float32Array(pitches.length / CANDIDATES);
  for (let frame = 0; frame < best.length; frame++) best[frame] = pitches[frame * CANDIDATES];
  const typical = median(best);
  for (let i = 0; i < costs.length; i++) costs[i] += ATYPICAL_OCTAVE_COST * Math.abs(pitches[i] - typical);
}
