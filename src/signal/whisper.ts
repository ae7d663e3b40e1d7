/** Finds whispered speech: noise that swells like syllables and keeps changing its timbre, with next to no voicing. */
import { above, type Curve, decibels, minus, over, plus, squared, times } from "./arithmetic.js";
import { fadingMaximum, fillInBlocks, movingMaximum, movingMinimum, movingSum, smoothed } from "./contour.js";
import { type FrameTracks, PAUSE, VOICE } from "./tracks.js";

/** In dB: how far a syllable rises above the nearby dips, and how far below the nearby peaks it lies at most. */
const [MIN_SWELL, RANGE] = [10, 20];
/** In dB a frame. */
const PEAK_FADE = 0.03;
/** In frames: how near those dips are, how far consonants reach, and how much sound is judged together. */
const [NEAR, REACH, CONTEXT] = [30, 10, 400];
const LEAST_FRAMES = 40;
/** The share of the loud frames that may be this periodic. */
const [MOST_VOICED, PERIODIC] = [0.25, 0.75];
/** A resonance hardly ever gets this periodic, so such a frame counts as so many more. */
const [CLEAR, CLEAR_WEIGHT] = [0.9, 2];
/** The standard deviation of the loud frames' tilt. A noise with one spectrum stays well below it. */
const LEAST_VARIETY = 0.9;

/** Marks whispered speech as speech, in place, and erases the resonances that passed for its pitch. */
export function markWhispers(tracks: FrameTracks): void {
  const { activity, f0, periodicity } = tracks;
  const whispered = new Uint8Array(activity.length);
  fillInBlocks(whispered, CONTEXT, (from, to) => whisperActivity(tracks, from, to));
  if (!whispered.includes(VOICE)) return;
  for (let frame = 0; frame < whispered.length; frame++) {
    if (whispered[frame] === PAUSE) continue;
    activity[frame] = whispered[frame];
    f0[frame] = periodicity[frame] = 0;
  }
}

function whisperActivity(tracks: FrameTracks, from: number, to: number): Curve {
  const level = decibels(movingMinimum(tracks.energy.subarray(from, to), 1));
  const loud = times(
    above(plus(level, RANGE), fadingMaximum(level, PEAK_FADE)),
    above(level, plus(movingMinimum(level, NEAR), MIN_SWELL)),
  );
  const count = movingSum(loud, CONTEXT);
  const totalAround = (curve: Curve) => movingSum(times(curve, loud), CONTEXT);
  const periodicity = tracks.periodicity.subarray(from, to);
  const voiced = totalAround(plus(above(periodicity, PERIODIC), times(above(periodicity, CLEAR), CLEAR_WEIGHT)));
  const voiceless = times(loud, times(above(count, LEAST_FRAMES), above(times(count, MOST_VOICED), voiced)));
  if (!voiceless.includes(1)) return voiceless;

  // Smoothed over the loud frames alone, or the edges of a burst would pass for variety.
  const timbre = over(smoothed(times(loud, tracks.tilt.subarray(from, to)), 2), plus(smoothed(loud, 2), 1e-6));
  const spread = minus(times(totalAround(squared(timbre)), count), squared(totalAround(timbre)));
  const syllables = times(voiceless, above(spread, squared(times(count, LEAST_VARIETY))));
  return plus(movingMaximum(syllables, REACH), syllables);
}
