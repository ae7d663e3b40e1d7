import { FRAME_STEP } from "./tracks.js";

const FREQUENCY = 4;
const POLE = Math.exp(-2 * Math.PI * FREQUENCY * FRAME_STEP);
/** The frame at which the impulse response, (n + 1) * POLE ** n, peaks. */
const DELAY = Math.round(-1 / Math.log(POLE) - 1);

/**
 * Section 2.2: replaces the rectified, low-passed waveform by the amplitude of the 4 Hz oscillator that it drives,
 * without delay. With Q = 0.5 the oscillator is critically damped, which makes it two equal one-pole filters in a row.
 */
export function driveOscillator(envelope: Float32Array): void {
  let inner = 0;
  let amplitude = 0;
  for (let frame = 0; frame < envelope.length + DELAY; frame++) {
    inner = POLE * inner + (1 - POLE) * (frame < envelope.length ? envelope[frame] : 0);
    amplitude = POLE * amplitude + (1 - POLE) * inner;
    if (frame >= DELAY) envelope[frame - DELAY] = amplitude;
  }
}
