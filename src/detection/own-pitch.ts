import { InputError } from "../common/errors.js";
import { findActivity } from "../signal/activity.js";
import { type FrameTracks, timeOfFrame } from "../signal/tracks.js";
import type { PitchContour } from "./types.js";

/** In seconds. Our tracker may miss voicing that a PitchTier's points, when they lie this close together, show. */
const DENSE_POINTS = 0.025;

/** The tracks with the user's pitch in place of ours. */
export function withPitch(tracks: FrameTracks, { times, frequencies, hasVoicing }: PitchContour): FrameTracks {
  const last = times.length - 1;
  if (last < 0) throw new InputError("The given pitch has no points. Give another, or none.");
  if (times[0] > tracks.end || times[last] < tracks.start) {
    throw new InputError("The given pitch lies outside the recording. Give the one that was made from this sound.");
  }
  const f0 = new Float32Array(tracks.f0.length);
  let next = 0;
  for (let frame = 0; frame < f0.length; frame++) {
    const time = timeOfFrame(tracks, frame);
    while (next <= last && times[next] <= time) next++;
    const [before, after] = [Math.max(0, next - 1), Math.min(last, next)];
    const gap = times[after] - times[before];
    const share = gap > 0 ? (time - times[before]) / gap : 0;
    const nearest = share < 0.5 ? before : after;
    const isVoiced = hasVoicing
      ? gap > 0 || Math.abs(time - times[nearest]) < DENSE_POINTS / 2
      : tracks.f0[frame] > 0 || (gap > 0 && gap <= DENSE_POINTS);
    if (!isVoiced) continue;
    const [from, to] = [frequencies[before], frequencies[after]];
    f0[frame] = from > 0 && to > 0 ? from + share * (to - from) : Math.max(0, frequencies[nearest]);
  }
  // The user vouches for frames that we did not find voiced.
  const periodicity = f0.map((hertz, frame) => (hertz > 0 ? tracks.periodicity[frame] || 1 : 0));
  return { ...tracks, f0, periodicity, activity: findActivity({ ...tracks, f0, periodicity }) };
}
