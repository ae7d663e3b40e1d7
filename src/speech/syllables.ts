/** Syllables run between the valleys of a curve that peaks in each vowel. Pauses are taken out first, so none holds one. */
import type { Span } from "../common/span.js";
import { type Curve, fourthRoot, log2, negated, plus, times } from "../signal/arithmetic.js";
import { findPeaks, smoothed, voicingOf } from "../signal/contour.js";
import { oscillatorDuring } from "../signal/oscillator.js";
import { relativeToPeak, summits } from "../signal/summaries.js";
import { type FrameRange, type FrameTracks, framesOf, PAUSE, timeOfFrame } from "../signal/tracks.js";
import { copyOf, withCurves } from "../signal/workspace.js";

export interface Syllable extends Span {
  readonly nucleus: number;
}

type Syllabifier = (tracks: FrameTracks, span: Span) => Syllable[];

/** Section 2.2: from the oscillator. It smooths so strongly that a dip of 2% is already a boundary. */
export const findSyllables: Syllabifier = (tracks, span) =>
  splitAtValleys(tracks, span, 1.02, (run) => oscillatorDuring(tracks.envelope, run));

/** From voiced loudness. This keeps apart the quick syllables that the oscillator merges, about one in ten. */
export const findSonorantSyllables: Syllabifier = (tracks, span) =>
  splitAtValleys(tracks, span, 1.083, ({ from, to }) => {
    const loudness = relativeToPeak(copyOf(tracks.loudness.subarray(from, to)));
    const vowelBand = fourthRoot(relativeToPeak(copyOf(tracks.vowelBand.subarray(from, to))));
    const voicing = plus(times(voicingOf(tracks.f0.subarray(from, to)), 0.7), 0.3);
    return smoothed(plus(times(plus(loudness, vowelBand), voicing), 0.1), 2);
  });

/** The depth of a valley is a ratio, so that a loud syllable hides no boundary elsewhere. */
function splitAtValleys(
  tracks: FrameTracks,
  span: Span,
  depth: number,
  curveOf: (run: FrameRange) => Curve,
): Syllable[] {
  return spokenRuns(tracks, span).flatMap((run) =>
    withCurves(() => {
      const levels = log2(curveOf(run));
      const peaks = findPeaks(levels, Math.log2(depth), -Infinity);
      const voiced = peaks.filter((peak) => tracks.f0[run.from + peak] > 0);
      const nuclei = voiced.length > 0 ? voiced : peaks.slice(0, 1);
      const valleys = summits(negated(levels), { from: copyOf(nuclei.slice(0, -1)), to: copyOf(nuclei.slice(1)) });
      const timeOf = (index: number) => timeOfFrame(tracks, run.from + index);
      const end = Math.min(timeOf(levels.length), span.end, tracks.end);
      return nuclei
        .map((nucleus, i) => ({
          start: timeOf(i > 0 ? valleys[i - 1] : 0),
          end: i < valleys.length ? timeOf(valleys[i]) : end,
          nucleus: timeOf(nucleus),
        }))
        .filter((syllable) => syllable.end > syllable.start);
    }),
  );
}

/** Speech goes on without a pause only under music or noise. It is then taken this many frames at a time. */
const LONGEST_RUN = 30_000;

function spokenRuns(tracks: FrameTracks, span: Span): FrameRange[] {
  const { from: first, to: last } = framesOf(tracks, span);
  const { activity } = tracks;
  const runs: FrameRange[] = [];
  for (let from = first; from < last; ) {
    if (activity[from] === PAUSE) from++;
    else {
      const ahead = activity.subarray(from, Math.min(last, from + LONGEST_RUN));
      const pause = ahead.indexOf(PAUSE);
      runs.push({ from, to: from + (pause < 0 ? ahead.length : pause) });
      from = runs[runs.length - 1].to;
    }
  }
  return runs;
}
