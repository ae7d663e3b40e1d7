/** Finds where another voice takes over within an utterance, as when one tier holds two speakers. */
import { firstIndexWhere, type Span } from "../common/span.js";
import { argMax } from "../common/statistics.js";
import { above, times } from "../signal/arithmetic.js";
import { semitones } from "../signal/contour.js";
import { highests, rangesOf, totals } from "../signal/summaries.js";
import type { FrameTracks } from "../signal/tracks.js";
import { copyOf, withCurves } from "../signal/workspace.js";
import { UtteranceFrames } from "./utterance-frames.js";
import { utteranceOf } from "./utterances.js";

/** In seconds: the shortest turn, and how much speech on either side of a juncture is compared. */
const SHORTEST_TURN = 1;
const COMPARED = 2;
/** A change is counted in semitones. A doubling of the peak loudness, and a gap, count as so many more. */
const PER_DOUBLING = 3;
const GAP = { perSecond: 50, longest: 0.15 };
/** One speaker seldom changes this much, and then at a phrase's end, where a cut does no harm. */
const NEW_VOICE = 10;

interface Summary extends Span {
  readonly peak: number;
  /** The sums over its voiced frames of loudness, and of loudness times F0. */
  readonly weight: number;
  readonly weightedF0: number;
}

/** The words or syllables of each turn. */
export function turnsOf<T extends Span>(tracks: FrameTracks, units: readonly T[]): (readonly T[])[] {
  if (units.length < 2 || units[units.length - 1].end - units[0].start < 2 * SHORTEST_TURN) return [units];
  const summaries = withCurves(() => summariesOf(tracks, units));
  const divide = (from: number, to: number): (readonly T[])[] => {
    const changes = summaries.slice(from, to).map((_, i, own) => changeBefore(own, i));
    const cut = argMax(changes);
    return changes[cut] > NEW_VOICE
      ? [...divide(from, from + cut), ...divide(from + cut, to)]
      : [units.slice(from, to)];
  };
  return divide(0, units.length);
}

function summariesOf(tracks: FrameTracks, units: readonly Span[]): Summary[] {
  const frames = new UtteranceFrames(tracks, utteranceOf(units, []));
  const own = rangesOf(units.map((unit) => frames.rangeOf(unit)));
  const loudness = copyOf(frames.track("loudness"));
  const f0 = copyOf(frames.track("f0"));
  const peaks = highests(loudness, own);
  const weights = totals(times(loudness, above(f0, 0)), own);
  const weightedF0s = totals(times(loudness, f0), own);
  return units.map(({ start, end }, i) => ({
    start,
    end,
    peak: peaks[i],
    weight: weights[i],
    weightedF0: weightedF0s[i],
  }));
}

function changeBefore(units: readonly Summary[], index: number): number {
  if (index === 0) return 0;
  const stop = units[index - 1].end;
  const resumption = units[index].start;
  if (Math.min(stop - units[0].start, units[units.length - 1].end - resumption) < SHORTEST_TURN) return 0;
  const first = firstIndexWhere(units, ({ end }) => end > stop - COMPARED);
  const last = firstIndexWhere(units, ({ start }) => start > resumption + COMPARED);
  const before = voiceOf(units, first, index);
  const after = voiceOf(units, index, last);
  const change = Math.abs(after.pitch - before.pitch) + PER_DOUBLING * Math.abs(Math.log2(after.peak / before.peak));
  return before.pitch && after.pitch ? change + GAP.perSecond * Math.min(resumption - stop, GAP.longest) : 0;
}

function voiceOf(units: readonly Summary[], from: number, to: number): { pitch: number; peak: number } {
  let peak = 0;
  let weight = 0;
  let weightedF0 = 0;
  for (let i = from; i < to; i++) {
    peak = Math.max(peak, units[i].peak);
    weight += units[i].weight;
    weightedF0 += units[i].weightedF0;
  }
  return { pitch: semitones(weightedF0 / weight), peak };
}
