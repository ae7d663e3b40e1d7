import { copyOf, kernels } from "./workspace.js";

/** A second-order Butterworth high-pass for consecutive blocks of one signal. */
export class HighPass {
  private readonly gain: number;
  private readonly a1: number;
  private readonly a2: number;
  private state: ArrayLike<number> | undefined;

  constructor(cutoff: number, sampleRate: number) {
    const k = Math.tan((Math.PI * cutoff) / sampleRate);
    this.gain = 1 / (1 + Math.SQRT2 * k + k * k);
    this.a1 = 2 * (k * k - 1) * this.gain;
    this.a2 = (1 - Math.SQRT2 * k + k * k) * this.gain;
  }

  /** Filters, in place, a multiple of four samples that lie in the kernels' memory. Only within `withCurves`. */
  run(samples: Float32Array): void {
    // Starting as if the first sample had always been there keeps a DC offset from becoming a click.
    const state = copyOf(this.state ?? new Float32Array(8).fill(samples[0], 0, 4));
    kernels.biquad(samples.byteOffset, samples.length, this.gain, this.a1, this.a2, state.byteOffset);
    this.state = state.slice();
  }
}
