/** Takes every measure on the units of an utterance. */
import { durationOf, type Interval } from "../../common/span.js";
import { atLeast, atMost, type Curve, minus, plus } from "../../signal/arithmetic.js";
import { smoothed } from "../../signal/contour.js";
import { layerOf } from "../../signal/network.js";
import { type Ranges, rangesOf, summits } from "../../signal/summaries.js";
import type { FrameTracks } from "../../signal/tracks.js";
import { copyOf, withCurves } from "../../signal/workspace.js";
import { findSonorantSyllables } from "../../speech/syllables.js";
import { UtteranceFrames } from "../../speech/utterance-frames.js";
import type { Decoding, Utterance } from "../../speech/voice.js";
import { jointSurprisal } from "../published/decoding.js";
import { featureSurprisals } from "../published/scorer.js";
import { contoursOf } from "./contours.js";
import { MEASURES, type Measure } from "./cues.js";
import type { FrontEnd } from "./model.js";
import { findPatterns, networkInput } from "./network.js";

/** A longer gap, in seconds, ends a phrase. */
const PHRASE_GAP = 0.1;

export interface Measurements {
  /** Each with an instant in its accented vowel. */
  readonly units: readonly (Interval & { readonly peak: number })[];
  readonly measures: readonly string[];
  /** Every unit's value of the first measure, then of the second, and so on. */
  readonly values: Float32Array;
}

export type Measurer = (
  tracks: FrameTracks,
  utterance: Utterance,
  decoding: Decoding,
  units?: readonly Interval[],
) => Measurements;

/** Word decoding measures the utterance's words, and window decoding the syllables that it finds. */
export function unitsFor(tracks: FrameTracks, utterance: Utterance, decoding: Decoding): readonly Interval[] {
  return decoding === "word"
    ? utterance.words
    : new UtteranceFrames(tracks, utterance).syllables(findSonorantSyllables);
}

export function createMeasurer(model: FrontEnd, table: Readonly<Record<string, Measure>> = MEASURES): Measurer {
  const surprisalsOf = featureSurprisals(model.counts, "word", {});
  const network = model.network?.map(layerOf);
  const measures = Object.keys(table);

  return (tracks, utterance, decoding, intervals = unitsFor(tracks, utterance, decoding)) =>
    withCurves(() => {
      const frames = new UtteranceFrames(tracks, utterance);
      const ranges = intervals.map((interval) => frames.rangeOf(interval));
      const pauses = intervals.map(({ end }, i) => (intervals[i + 1]?.start ?? Infinity) - end);
      const { from, to } = rangesOf(ranges);
      const units = {
        from,
        to,
        frameCount: minus(to, from),
        duration: copyOf(intervals.map(durationOf)),
        pauseBefore: copyOf([Infinity, ...pauses]).subarray(0, -1),
        pauseAfter: copyOf(pauses),
      };
      const phraseEnds = ranges.filter((_, i) => pauses[i] > PHRASE_GAP + 1e-6);
      const contours = contoursOf(frames, phraseEnds, model.evensOut);
      const patterns =
        network && findPatterns(network, networkInput(frames.bands(), contours, decoding === "word" ? ranges : []));
      const curves = { ...contours, patterns, surprisal: jointSurprisal(surprisalsOf(frames)) };

      const values = new Float32Array(measures.length * intervals.length);
      for (let i = 0; i < measures.length; i++) values.set(table[measures[i]].of(curves, units), i * intervals.length);
      const peaks = summits(smoothed(contours.sonority, 2), patterns ? aroundSummits(patterns.stress, units) : units);
      return {
        measures,
        values,
        units: intervals.map(({ start, end, label }, i) => ({
          start,
          end,
          label,
          peak: frames.timeOf(peaks[i], intervals[i]),
        })),
      };
    });
}

/** The frames next to each unit's summit too, since the network's may lie at the very edge of its vowel. */
function aroundSummits(curve: Curve, units: Ranges): Ranges {
  const at = summits(curve, units);
  return { from: atLeast(minus(at, 1), units.from), to: atMost(plus(at, 2), units.to) };
}

/** One measure's value on each unit. */
export function valuesOf({ units, measures, values }: Measurements, measure: string): Float32Array {
  const first = measures.indexOf(measure) * units.length;
  return values.subarray(first, first + units.length);
}
