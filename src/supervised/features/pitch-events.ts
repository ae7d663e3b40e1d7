/** Rise-fall events of a pitch contour, as in Taylor's TILT model. */
import type { Span } from "../../common/span.js";
import { mean } from "../../common/statistics.js";
import { FRAME_STEP } from "../../signal/tracks.js";

export interface PitchEvent {
  /** In frames. */
  readonly rise: Span;
  /** The rise plus the fall, in semitones. */
  readonly amplitude: number;
  /** Of the rise and the fall together, in seconds. */
  readonly duration: number;
}

/** Frames on each side that the contour is averaged over. */
const SMOOTHING = 3;
/** A smaller turn, in semitones, is microprosody. */
const MIN_MOVEMENT = 1;

/** The events of a contour in semitones. */
export function pitchEvents(contour: Float32Array): PitchEvent[] {
  const smooth = contour.map((_, i) => mean(contour.subarray(Math.max(0, i - SMOOTHING), i + SMOOTHING + 1)));
  const turns = turningPoints(smooth);
  return turns.flatMap((peak, index) => {
    const from = turns[index - 1] ?? peak;
    const to = turns[index + 1] ?? peak;
    const amplitude = 2 * smooth[peak] - smooth[from] - smooth[to];
    if (amplitude <= 0) return [];
    const rise = { start: from, end: peak + 1 };
    return [{ rise, amplitude, duration: (to - from) * FRAME_STEP }];
  });
}

/** The frames of the valleys and peaks, which alternate. */
function turningPoints(contour: Float32Array): number[] {
  const turns: number[] = [];
  let low = 0;
  let high = 0;
  let direction = 0;
  contour.forEach((value, frame) => {
    if (value <= contour[low]) low = frame;
    if (value >= contour[high]) high = frame;
    if (direction <= 0 && value - contour[low] >= MIN_MOVEMENT) {
      turns.push(low);
      direction = 1;
      high = frame;
    } else if (direction >= 0 && contour[high] - value >= MIN_MOVEMENT) {
      turns.push(high);
      direction = -1;
      low = frame;
    }
  });
  return direction === 0 ? [] : [...turns, direction > 0 ? high : low];
}
