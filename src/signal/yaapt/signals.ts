/** YAAPT's two signals: the waveform and its square, band-passed. Squaring restores a weak or missing fundamental. */
import { type Curve, squared } from "../arithmetic.js";
import { HighPass } from "../high-pass.js";
import { designLowPass, lowPassed } from "../low-pass.js";
import { ANALYSIS_RATE, HOP } from "../resampler.js";
import { zeroPadded } from "../workspace.js";

const BAND = { low: 50, high: 1500 };
/** For this band, half the analysis rate is enough. */
export const PITCH_RATE = ANALYSIS_RATE / 2;
export const PITCH_HOP = HOP / 2;
/** The 8 kHz samples needed before a stretch's first frame centre, and after its last. */
export const MARGIN = 400;

const lowPass = designLowPass(ANALYSIS_RATE, PITCH_RATE, BAND.high, 0.002);

/** For each signal, the address of the centre of the stretch's first frame. */
export interface Signals {
  readonly plain: number;
  readonly squared: number;
}

/** Makes both signals from a stretch's samples, margins included. */
export function signalsOf(samples: Float32Array): Signals {
  const square = halved(squared(samples));
  new HighPass(BAND.low, PITCH_RATE).run(square);
  return { plain: halved(samples).subarray(MARGIN / 2).byteOffset, squared: square.subarray(MARGIN / 2).byteOffset };
}

/** Low-passed, at `PITCH_RATE`. */
export function halved(samples: Float32Array): Curve {
  return lowPassed(lowPass, zeroPadded(samples, lowPass.lead, lowPass.taps), samples.length / 2);
}
