/** Syllables run between the valleys of a curve that peaks in each vowel. Pauses are taken out first, so none holds one. */
import type { Span } from "../common/span.js";
import { argMin, maximum } from "../common/statistics.js";
import { findPeaks, smoothed, voicingOf } from "./contour.js";
import { type FrameRange, type FrameTracks, framesOf, runsOf, timeOfFrame } from "./tracks.js";

export interface Syllable extends Span {
  readonly nucleus: number;
}

export type Syllabifier = (tracks: FrameTracks, span: Span) => Syllable[];

/** Section 2.2: from the oscillator. It smooths so strongly that a dip of 2% is already a boundary. */
export const findSyllables: Syllabifier = (tracks, span) =>
  splitAtValleys(tracks, span, 0.02, ({ from, to }) => tracks.envelope.subarray(from, to));

/** From voiced loudness. This keeps apart the quick syllables that the oscillator merges, about one in ten. */
export const findSonorantSyllables: Syllabifier = (tracks, span) =>
  splitAtValleys(tracks, span, 0.08, ({ from, to }) => {
    const loudness = tracks.loudness.subarray(from, to);
    const vowelBand = tracks.vowelBand.subarray(from, to);
    const curve = voicingOf(tracks.f0.subarray(from, to));
    const [loudest, strongest] = [maximum(loudness) || 1, maximum(vowelBand) || 1];
    for (let i = 0; i < curve.length; i++) {
      curve[i] =
        0.1 + (0.3 + 0.7 * curve[i]) * (loudness[i] / loudest + Math.sqrt(Math.sqrt(vowelBand[i] / strongest)));
    }
    return smoothed(curve, 2);
  });

function splitAtValleys(
  tracks: FrameTracks,
  span: Span,
  depth: number,
  curveOf: (run: FrameRange) => Float32Array,
): Syllable[] {
  const syllables: Syllable[] = [];
  for (const run of runsOf(tracks.activity, framesOf(tracks, span))) {
    const curve = curveOf(run);
    const nuclei = nucleiOf(curve, depth, tracks.f0.subarray(run.from, run.to));
    let from = 0;
    nuclei.forEach((nucleus, i) => {
      const to = i + 1 < nuclei.length ? nucleus + argMin(curve.subarray(nucleus, nuclei[i + 1])) : curve.length;
      const start = timeOfFrame(tracks, run.from + from);
      const end = Math.min(timeOfFrame(tracks, run.from + to), span.end, tracks.end);
      if (end > start) syllables.push({ start, end, nucleus: timeOfFrame(tracks, run.from + nucleus) });
      from = to;
    });
  }
  return syllables;
}

/** The voiced peaks, or the first peak when none is voiced. */
function nucleiOf(curve: Float32Array, depth: number, f0: Float32Array): number[] {
  // On a logarithmic scale the depth is relative, so a loud syllable hides no boundary elsewhere.
  const levels = new Float32Array(curve.length + 1);
  levels[0] = -Infinity;
  for (let i = 0; i < curve.length; i++) levels[i + 1] = Math.log(curve[i] + 1e-30);
  const peaks = findPeaks(levels, depth).map((peak) => peak - 1);
  const voiced = peaks.filter((peak) => f0[peak] > 0);
  return voiced.length > 0 ? voiced : peaks.slice(0, 1);
}
