/** Rise-fall events of a pitch contour, as in Taylor's TILT model. */
import { argMin } from "../../common/statistics.js";
import { findPeaks, movingSum } from "../../signal/contour.js";
import { FRAME_STEP } from "../../signal/tracks.js";

export interface PitchEvent {
  /** The frame at which the rise turns into the fall. */
  readonly peak: number;
  /** The rise plus the fall, in semitones. */
  readonly amplitude: number;
  /** Of the rise and the fall together, in seconds. */
  readonly duration: number;
}

const SMOOTHING_FRAMES = 7;
/** A smaller turn, in semitones, is microprosody. */
const MIN_MOVEMENT = 1;

/** An event runs from one valley of the smoothed contour, which is in semitones, to the next. */
export function pitchEvents(contour: Float32Array): PitchEvent[] {
  const counts = movingSum(
    contour.map(() => 1),
    SMOOTHING_FRAMES,
  );
  const smooth = movingSum(contour, SMOOTHING_FRAMES).map((total, frame) => total / counts[frame]);
  const peaks = findPeaks(smooth, MIN_MOVEMENT);
  const valleys = [0, ...peaks].map((from, index) => from + argMin(smooth.subarray(from, peaks[index])));
  return peaks.map((peak, index) => {
    const [from, to] = [valleys[index], valleys[index + 1]];
    return { peak, amplitude: 2 * smooth[peak] - smooth[from] - smooth[to], duration: (to - from) * FRAME_STEP };
  });
}
