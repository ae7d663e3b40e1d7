/** Takes every measure on the units of an utterance. */
import { durationOf, type Interval } from "../../common/span.js";
import { minus } from "../../signal/arithmetic.js";
import { smoothed } from "../../signal/contour.js";
import { summits } from "../../signal/summaries.js";
import type { FrameTracks } from "../../signal/tracks.js";
import { copyOf, withCurves } from "../../signal/workspace.js";
import { findSonorantSyllables } from "../../speech/syllables.js";
import { UtteranceFrames } from "../../speech/utterance-frames.js";
import type { Decoding, Utterance } from "../../speech/voice.js";
import { jointSurprisal } from "../published/decoding.js";
import type { PublishedModel } from "../published/model.js";
import { featureSurprisals } from "../published/scorer.js";
import { contoursOf } from "./contours.js";
import { MEASURES } from "./cues.js";

/** A longer gap, in seconds, ends a phrase. */
const PHRASE_GAP = 0.1;

const MEASURE_NAMES = Object.keys(MEASURES);

export interface Measurements {
  /** Each with the instant of its strongest vowel. */
  readonly units: readonly (Interval & { readonly peak: number })[];
  /** Every unit's value of the first measure, then of the second, and so on. */
  readonly values: Float32Array;
}

/** Word decoding reads the utterance's words, and window decoding the syllables that it finds. */
export type Measurer = (tracks: FrameTracks, utterance: Utterance, decoding: Decoding) => Measurements;

export function createMeasurer(counts: PublishedModel): Measurer {
  const surprisalsOf = featureSurprisals(counts, "word", {});
  return (tracks, utterance, decoding) => {
    const frames = new UtteranceFrames(tracks, utterance);
    const intervals = decoding === "word" ? utterance.words : frames.syllables(findSonorantSyllables);
    return withCurves(() => measureUnits(frames, intervals, jointSurprisal(surprisalsOf(frames))));
  };
}

function measureUnits(frames: UtteranceFrames, intervals: readonly Interval[], surprisal: Float32Array): Measurements {
  const ranges = intervals.map((interval) => frames.rangeOf(interval));
  const pauses = intervals.map(({ end }, i) => (i + 1 < intervals.length ? intervals[i + 1].start - end : Infinity));
  const [from, to] = [copyOf(ranges.map((range) => range.from)), copyOf(ranges.map((range) => range.to))];
  const units = {
    from,
    to,
    frameCount: minus(to, from),
    duration: copyOf(intervals.map(durationOf)),
    pauseBefore: copyOf([Infinity, ...pauses]).subarray(0, -1),
    pauseAfter: copyOf(pauses),
  };
  const contours = contoursOf(
    frames,
    surprisal,
    ranges.filter((_, i) => pauses[i] > PHRASE_GAP + 1e-6),
  );

  const values = new Float32Array(MEASURE_NAMES.length * intervals.length);
  for (let i = 0; i < MEASURE_NAMES.length; i++)
    values.set(MEASURES[MEASURE_NAMES[i]].of(contours, units), i * intervals.length);
  const nuclei = summits(smoothed(contours.sonority, 2), units);
  return {
    values,
    units: intervals.map(({ start, end, label }, i) => ({
      start,
      end,
      label,
      peak: frames.timeOf(nuclei[i], intervals[i]),
    })),
  };
}

/** One measure's value on each unit. */
export function valuesOf({ units, values }: Measurements, measure: string): Float32Array {
  const first = MEASURE_NAMES.indexOf(measure) * units.length;
  return values.subarray(first, first + units.length);
}
