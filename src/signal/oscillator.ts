import { type Curve, times } from "./arithmetic.js";
import { advanced, fadingSum } from "./contour.js";
import { FRAME_STEP, type FrameRange } from "./tracks.js";

const FREQUENCY = 4;
const POLE = Math.exp(-2 * Math.PI * FREQUENCY * FRAME_STEP);
/** The frame at which the impulse response, (n + 1) * POLE ** n, peaks. */
const DELAY = Math.round(-1 / Math.log(POLE) - 1);
/** The frames after which that response has died away. */
const MEMORY = 100;

/**
 * Section 2.2: the amplitude, without delay, of the 4 Hz oscillator that the rectified, low-passed waveform drives.
 * With Q = 0.5 it is critically damped, which makes it two equal one-pole filters in a row. Only within `withCurves`.
 */
export function oscillatorDuring(envelope: Curve, { from, to }: FrameRange): Curve {
  const first = Math.max(0, from - MEMORY);
  const filtered = fadingSum(fadingSum(envelope.subarray(first, to + DELAY), POLE, "earlier"), POLE, "earlier");
  return advanced(times(filtered, (1 - POLE) ** 2), DELAY).subarray(from - first, to - first);
}
