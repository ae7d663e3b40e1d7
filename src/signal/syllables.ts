import type { Span } from "../common/span.js";
import { argMin } from "../common/statistics.js";
import { findPeaks } from "./contour.js";
import { type FrameTracks, framesOf, runsOf, timeOfFrame } from "./tracks.js";

export interface Syllable extends Span {
  readonly nucleus: number;
}

/** The oscillator smooths so strongly that a dip of this share is already a boundary. */
const MIN_DEPTH = 0.02;

/** Section 2.2: syllables run between the minima of the oscillator. Pauses are taken out first, so none holds one. */
export function findSyllables(tracks: FrameTracks, span: Span): Syllable[] {
  const syllables: Syllable[] = [];
  for (const run of runsOf(tracks.activity, framesOf(tracks, span))) {
    const envelope = tracks.envelope.subarray(run.from, run.to);
    // On a logarithmic scale the depth is relative, so a loud syllable hides no boundary elsewhere.
    const levels = new Float32Array(envelope.length + 1);
    levels[0] = -Infinity;
    for (let i = 0; i < envelope.length; i++) levels[i + 1] = Math.log(envelope[i] + 1e-30);
    const nuclei = findPeaks(levels, MIN_DEPTH).map((peak) => peak - 1);

    let from = 0;
    nuclei.forEach((nucleus, i) => {
      const to = i + 1 < nuclei.length ? nucleus + argMin(envelope.subarray(nucleus, nuclei[i + 1])) : envelope.length;
      const end = Math.min(timeOfFrame(tracks, run.from + to), span.end, tracks.end);
      const start = timeOfFrame(tracks, run.from + from);
      if (end > start) syllables.push({ start, end, nucleus: timeOfFrame(tracks, run.from + nucleus) });
      from = to;
    });
  }
  return syllables;
}
