/** Takes every measure on the units of an utterance. */
import { durationOf, type Interval } from "../../common/span.js";
import { argMax } from "../../common/statistics.js";
import { smoothed } from "../../signal/contour.js";
import { findSonorantSyllables } from "../../signal/syllables.js";
import type { FrameTracks } from "../../signal/tracks.js";
import { jointSurprisal } from "../published/decoding.js";
import type { PublishedModel } from "../published/model.js";
import { featureSurprisals } from "../published/scorer.js";
import { during, UtteranceFrames } from "../utterance-frames.js";
import type { Decoding, Utterance } from "../voice.js";
import { contoursOf } from "./contours.js";
import { MEASURES } from "./cues.js";

/** A longer gap, in seconds, ends a phrase. */
const PHRASE_GAP = 0.1;

export interface Reading {
  /** Each with the instant of its strongest vowel. */
  readonly units: readonly (Interval & { readonly peak: number })[];
  /** Each measure's value on each unit. */
  readonly measures: Readonly<Record<string, readonly number[]>>;
}

/** Word decoding reads the utterance's words, and window decoding the syllables that it finds. */
export type Reader = (tracks: FrameTracks, utterance: Utterance, decoding: Decoding) => Reading;

export function createReader(counts: PublishedModel): Reader {
  const surprisalsOf = featureSurprisals(counts, "word", {});
  return (tracks, utterance, decoding) => {
    const frames = new UtteranceFrames(tracks, utterance);
    const intervals = decoding === "word" ? utterance.words : frames.syllables(findSonorantSyllables);
    const units = intervals.map((interval, i) => {
      const { from, to } = frames.rangeOf(interval);
      const pauseBefore = i > 0 ? interval.start - intervals[i - 1].end : Infinity;
      const pauseAfter = i + 1 < intervals.length ? intervals[i + 1].start - interval.end : Infinity;
      return { from, to, duration: durationOf(interval), pauseBefore, pauseAfter };
    });
    const phraseEnds = units.filter((unit) => unit.pauseAfter > PHRASE_GAP + 1e-6);
    const contours = contoursOf(frames, jointSurprisal(surprisalsOf(frames)), phraseEnds);

    const measures: Record<string, number[]> = {};
    for (const name in MEASURES) measures[name] = units.map((unit) => MEASURES[name].measure(contours, unit));
    const vowels = smoothed(contours.sonority, 2);
    const peakOf = (i: number) => frames.timeOf(units[i].from + argMax(during(vowels, units[i])), intervals[i]);
    return { measures, units: intervals.map(({ start, end, label }, i) => ({ start, end, label, peak: peakOf(i) })) };
  };
}
