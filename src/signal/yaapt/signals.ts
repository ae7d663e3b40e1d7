/** YAAPT's two signals: the waveform and its square, band-passed. Squaring restores a weak or missing fundamental. */
import { type Curve, squared } from "../arithmetic.js";
import { HighPass } from "../high-pass.js";
import { designLowPass, FilterSlot } from "../low-pass.js";
import { ANALYSIS_RATE, HOP } from "../resampler.js";
import { newCurve } from "../workspace.js";

const BAND = { low: 50, high: 1500 };
/** For this band, half the analysis rate is enough. */
export const PITCH_RATE = ANALYSIS_RATE / 2;
export const PITCH_HOP = HOP / 2;
/** The 8 kHz samples needed before a stretch's first frame centre, and after its last. */
export const MARGIN = 400;

const lowPass = designLowPass(ANALYSIS_RATE, PITCH_RATE, BAND.high, 0.002);
const slot = new FilterSlot(1, lowPass.taps);

/** For each signal, the address of the centre of the stretch's first frame. */
export interface Signals {
  readonly plain: number;
  readonly squared: number;
}

/** Makes both signals from a stretch's samples, margins included. */
export function signalsOf(samples: Float32Array): Signals {
  const wideband = newCurve(samples.length + lowPass.taps)
    .fill(0, 0, lowPass.lead)
    .fill(0, samples.length);
  wideband.set(samples, lowPass.lead);
  const halved = (input: Curve) => {
    const output = newCurve(samples.length / 2);
    slot.run(lowPass, output.byteOffset, input.byteOffset, output.length);
    return output;
  };
  const square = halved(squared(wideband));
  new HighPass(BAND.low, PITCH_RATE).run(square);
  return { plain: halved(wideband).subarray(MARGIN / 2).byteOffset, squared: square.subarray(MARGIN / 2).byteOffset };
}
