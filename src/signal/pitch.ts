/** The pitch of one stretch: by YAAPT, with a second look where the voice or the room is beyond it. */
import { above, type Curve, minus, times } from "./arithmetic.js";
import { movingSum } from "./contour.js";
import { trackSalience } from "./salience/track.js";
import { highestOf, positiveMedian, totalOf } from "./summaries.js";
import { DEFAULT_RANGE, type PitchRange, WIDEST_RANGE } from "./yaapt/range.js";
import { type Pitch, yaapt } from "./yaapt/yaapt.js";

/** In Hz. A voice with a higher median, such as a child's, peaks above the default ceiling. */
const HIGH_VOICE = 350;
/** Such a voice's range, as multiples of its median. */
const [LOWEST, HIGHEST] = [0.6, 2.2];
/** This many frames in a second that only a low floor explains are a second, lower voice. */
const OTHER_VOICE = 30;

/** Energy ratios in dB: above the one a frame is near a peak, and below the other it is in a dip. */
const [PEAK, DIP] = [-6, -18];
const CLEAR_PERIODICITY = 0.9;

/** Takes the stretch's samples with their margins, and its energy ratios. Only within `withCurves`. */
export function trackPitch(samples: Float32Array, ratios: Curve, range: PitchRange): Pitch {
  const pitch = yaapt(samples, ratios, range);
  if (isDrowned(pitch, ratios)) return trackSalience(samples, ratios.length, range);
  const isDefault = range.floor === DEFAULT_RANGE.floor && range.ceiling === DEFAULT_RANGE.ceiling;
  const median = isDefault && highestOf(pitch.f0) > HIGH_VOICE ? positiveMedian(pitch.f0) : 0;
  if (median <= HIGH_VOICE) return pitch;

  const raised = { floor: LOWEST * median, ceiling: Math.min(WIDEST_RANGE.ceiling, HIGHEST * median) };
  const high = yaapt(samples, ratios, raised);
  const lost = above(minus(pitch.periodicity, high.periodicity), 0.3);
  return highestOf(movingSum(lost, 100)) < OTHER_VOICE
    ? high
    : yaapt(samples, ratios, { ...raised, floor: range.floor });
}

/**
 * Whether there is a voice under other sound. Noise and reverberation fill the dips between syllables, and blur the
 * peaks. Clean speech has a tenth of its frames or more in dips, and most of its peaks are clearly periodic.
 */
function isDrowned({ periodicity }: Pitch, ratios: Curve): boolean {
  const dips = 1 - totalOf(above(ratios, DIP)) / ratios.length;
  if (dips > 0.2) return false;
  const peaks = above(ratios, PEAK);
  const shareAbove = (least: number) => totalOf(times(peaks, above(periodicity, least))) / totalOf(peaks);
  return shareAbove(CLEAR_PERIODICITY) < 0.6 - 3 * dips && shareAbove(0) > 0.2;
}
