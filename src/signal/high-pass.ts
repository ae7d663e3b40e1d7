import { kernels, reserve } from "./workspace.js";

const sharedState = reserve(Float32Array, 8);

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

  /** Filters, in place, a multiple of four samples that lie in the kernels' memory. */
  run(samples: Float32Array): void {
    // Starting as if the first sample had always been there keeps a DC offset from becoming a click.
    if (this.state) sharedState.set(this.state);
    else sharedState.fill(samples[0], 0, 4).fill(0, 4);
    kernels.biquad(samples.byteOffset, samples.length, this.gain, this.a1, this.a2, sharedState.byteOffset);
    this.state = sharedState.slice();
  }
}
