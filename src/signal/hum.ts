/**
 * Cancels mains hum and buzz. Their waveform repeats exactly, so it can be learnt where the speech pauses, and taken
 * from the rest. A comb of notches would also cut into the voice, and ring.
 */
import { argMax, maximum, mean, sum } from "../common/statistics.js";
import { atLeast, type Curve, minus, over, squared } from "./arithmetic.js";
import { smoothed } from "./contour.js";
import { ANALYSIS_RATE } from "./resampler.js";
import { blockPowers } from "./samples.js";
import { totalOf } from "./summaries.js";
import { copyOf, joined, kernels, newCurve, withCurves } from "./workspace.js";

const MAINS = [50, 60];
/** In Hz: how far a grid strays, and a recorder's clock with it. */
const DRIFT = 0.4;
/** In samples. The frequency is constant within a segment. */
const SEGMENT = 4 * ANALYSIS_RATE;
const BLOCK = ANALYSIS_RATE / 50;
/** Hum that lies further below the speech, as a ratio of powers, does no harm. */
const HARMLESS = 10 ** -3.2;
/** How many of a segment's blocks the hum is learnt from at most, and what share. */
const QUIET = { count: 24, share: 0.25 };
const LEAST_BLOCKS = 4;
/** The share of the quiet blocks' energy that must repeat, and the share of the loud ones' that leaves no room for speech. */
const [REPEATING, ALL_TONE] = [0.4, 0.8];
/** A ratio of powers that the blocks of a steady tone stay within. */
const STEADY = 1.5;
/** Points in a period, and over how many its waveform is smoothed. */
const [RESOLUTION, SMOOTHING] = [1024, 1.2];

interface Block {
  readonly start: number;
  readonly power: number;
}

/** In place, on up to a minute of the 8 kHz signal. A signal without hum is left exactly as it is. */
export function cancelHum(samples: Float32Array): void {
  const count = Math.max(1, Math.round(samples.length / SEGMENT));
  const edge = (i: number) => Math.round((i * samples.length) / count);
  const segments = Array.from({ length: count }, (_, i) => samples.subarray(edge(i), edge(i + 1)));
  const powers = segments.map((segment) => blockPowers(segment, BLOCK));
  const peak = Math.max(...powers.map((own) => Math.max(...own)));
  const found = segments.flatMap((segment, i) => {
    if (Math.min(...powers[i]) <= HARMLESS * peak) return [];
    const blocks = Array.from(powers[i], (power, block) => ({ start: block * BLOCK, power }));
    blocks.sort((a, b) => a.power - b.power);
    const quiet = blocks.slice(0, Math.min(QUIET.count, QUIET.share * blocks.length));
    const hertz = quiet.length >= LEAST_BLOCKS && withCurves(() => mainsFrequency(copyOf(segment), quiet));
    return hertz ? [{ segment, quiet, hertz, loud: blocks.slice(-quiet.length) }] : [];
  });
  // A tone that is all there is, or that swells, is the signal.
  const isTone = ({ segment, quiet, loud, hertz }: (typeof found)[number]) =>
    loud[0].power < STEADY * quiet[0].power ||
    withCurves(() => repeatingShare(copyOf(segment), loud, hertz, 128)) > ALL_TONE;
  if (found.every(isTone)) return;
  for (const { segment, quiet, hertz } of found) {
    withCurves(() => {
      const signal = copyOf(segment);
      const wave = waveformOf(folded(signal, quiet, hertz, RESOLUTION));
      const step = (RESOLUTION * hertz) / ANALYSIS_RATE;
      kernels.subtractPeriods(signal.byteOffset, signal.length, wave.byteOffset, RESOLUTION, step);
      segment.set(signal);
    });
  }
}

// The rest is only for use within `withCurves`, on a segment that lies in the kernels' memory.

/** The frequency at which the blocks repeat, found on ever more harmonics. 0 when there is none. */
function mainsFrequency(segment: Float32Array, blocks: readonly Block[]): number {
  const likenesses = MAINS.map((hertz) => likeness(segment, blocks, Math.round(ANALYSIS_RATE / hertz)));
  if (maximum(likenesses) < REPEATING) return 0;
  let [best, reach, share] = [MAINS[argMax(likenesses)], DRIFT, 0];
  for (const points of [16, 48, 128]) {
    // One step moves the segment's end by one point.
    const step = ANALYSIS_RATE / segment.length / points;
    const steps = Math.ceil(reach / step);
    const tried = Array.from({ length: 2 * steps + 1 }, (_, i) => best + (i - steps) * step);
    const shares = tried.map((hertz) => repeatingShare(segment, blocks, hertz, points));
    [best, reach, share] = [tried[argMax(shares)], 1.5 * step, maximum(shares)];
  }
  return share > REPEATING ? best : 0;
}

/** The blocks' mean correlation with the signal one period later, or earlier. It is quick, and rules out most noises. */
function likeness(segment: Float32Array, blocks: readonly Block[], period: number): number {
  const correlationAt = ({ start, power }: Block, lag: number) => {
    if (start + lag < 0 || start + lag + BLOCK > segment.length) return 0;
    const squares = totalOf(squared(minus(segment.subarray(start, start + BLOCK), segment.subarray(start + lag))));
    return Math.max(0, 1 - squares / (2 * power));
  };
  return mean(blocks.map((block) => Math.max(correlationAt(block, period), correlationAt(block, -period))));
}

/** The blocks laid over each other on one period. The quieter a block, the less speech it holds and the more it counts. */
function folded(segment: Float32Array, blocks: readonly Block[], hertz: number, points: number) {
  const totals = newCurve(points).fill(0);
  const weights = newCurve(points).fill(0);
  // biome-ignore format: the arguments read better in groups
  kernels.fold(
    totals.byteOffset, weights.byteOffset, points, (points * hertz) / ANALYSIS_RATE,
    segment.byteOffset, copyOf(blocks.map(({ start }) => start)).byteOffset,
    copyOf(blocks.map(({ power }) => (blocks[0].power / power) ** 2)).byteOffset, blocks.length, BLOCK,
  );
  return { totals, weights };
}

/** The share of the blocks' energy that repeats at a frequency, beyond what noise would give. */
function repeatingShare(segment: Float32Array, blocks: readonly Block[], hertz: number, points: number): number {
  const { totals, weights } = folded(segment, blocks, hertz, points);
  const repeating = totalOf(over(squared(totals), atLeast(weights, 1e-20)));
  const shares = blocks.map(({ power }) => blocks[0].power / power);
  const chance = sum(shares.map((share) => share ** 3)) / sum(shares.map((share) => share ** 2)) / sum(shares);
  return (repeating / (blocks[0].power * sum(shares)) - chance) / (1 - chance);
}

/** One period of the mean. A point without a sample takes the value of the nearest that have one. */
function waveformOf({ totals, weights }: ReturnType<typeof folded>): Curve {
  const around = (curve: Curve) => smoothed(joined(curve, curve, curve), SMOOTHING).subarray(RESOLUTION, -RESOLUTION);
  return over(around(totals), around(weights));
}
