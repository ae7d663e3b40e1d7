/**
 * Notices a forgotten offset. In dense speech, shifted spans still lie on speech, but their pauses no longer fall on
 * its pauses. So the fit is measured at the edges, and compared with the fit at every other offset.
 */
import { sampleOf } from "../../annotation/tier-content.js";
import type { Span } from "../../common/span.js";
import { clamp, sum } from "../../common/statistics.js";
import { FRAME_STEP, type FrameRange, type FrameTracks, PAUSE } from "../../signal/tracks.js";

/** The frames on each side of an edge that are compared. A shorter gap between spans is no pause. */
const FLANK = 25;
const SHIFT_STEP = 2;
/** A fit is 1 when every edge has speech inside and a pause outside, and 0 by chance. */
const GOOD_FIT = 0.55;
const CLEAR_GAIN = 0.4;
/** Fewer stretches may fit anywhere by chance, unless they also hold nearly all the speech. */
const MANY_STRETCHES = 10;
const NEARLY_ALL = 0.9;

/** The seconds by which the spans (in time order) would have to move to fit the speech, if they clearly miss it. */
export function shiftToSpeech(spans: readonly Span[], tracks: FrameTracks): number | undefined {
  const stretches = stretchesOf(spans, tracks);
  if (stretches.length === 0) return undefined;
  const speechIn = speechCounter(tracks);
  const sample = sampleOf(stretches);
  const fitAt = (shift: number) => {
    let total = 0;
    for (const stretch of sample) {
      const [from, to] = [stretch.from + shift, stretch.to + shift];
      total += speechIn(from, from + FLANK) - speechIn(from - FLANK, from);
      total += speechIn(to - FLANK, to) - speechIn(to, to + FLANK);
    }
    return total / (2 * FLANK * sample.length);
  };

  let best = { shift: 0, fit: fitAt(0) + CLEAR_GAIN };
  if (best.fit >= 1) return undefined;
  const latest = tracks.activity.length + FLANK - stretches[stretches.length - 1].to;
  for (let shift = Math.round(tracks.start / FRAME_STEP); shift <= latest; shift += SHIFT_STEP) {
    const fit = fitAt(shift);
    if (fit > best.fit) best = { shift, fit };
  }
  const held = sum(stretches.map(({ from, to }) => speechIn(from + best.shift, to + best.shift)));
  const isSure = stretches.length >= MANY_STRETCHES || held >= NEARLY_ALL * speechIn(0, Infinity);
  // An aligner can be off by less than a flank, and that is no offset.
  return Math.abs(best.shift) > FLANK && best.fit >= GOOD_FIT && isSure ? best.shift * FRAME_STEP : undefined;
}

/** The runs of spans between pauses. They may reach past the audio. */
function stretchesOf(spans: readonly Span[], tracks: FrameTracks): FrameRange[] {
  const stretches: { from: number; to: number }[] = [];
  for (const span of spans) {
    const [from, to] = [span.start, span.end].map((time) => Math.round((time - tracks.start) / FRAME_STEP));
    const last = stretches.at(-1);
    if (last && from - last.to < FLANK) last.to = Math.max(last.to, to);
    else stretches.push({ from, to });
  }
  return stretches;
}

function speechCounter({ activity }: FrameTracks): (from: number, to: number) => number {
  const before = new Uint32Array(activity.length + 1);
  for (let frame = 0; frame < activity.length; frame++) {
    before[frame + 1] = before[frame] + Number(activity[frame] !== PAUSE);
  }
  return (from, to) => before[clamp(to, 0, activity.length)] - before[clamp(from, 0, activity.length)];
}
