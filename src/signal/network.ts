/** Runs a small network of convolutions over time, in fixed-point numbers. */
import type { Curve } from "./arithmetic.js";
import { addressOf, kernels, newCurve, newIntegers } from "./workspace.js";

/** The whole number that stands for 1 in a network's inputs and outputs. */
export const ONE = 256;

/** A layer as `scripts/aligner/fit.py` writes it. */
export interface StoredLayer {
  /** An output step weighs `taps` input steps that lie `dilation` apart, and the next begins `stride` steps on. */
  readonly taps: number;
  readonly dilation: number;
  readonly stride: number;
  readonly rectified: boolean;
  /** Whether the middle tap's input is added to the output. */
  readonly residual: boolean;
  /** Signed bytes in base 64, in the order of the kernel `convolve`. */
  readonly weights: string;
  /** One of each for each output. */
  readonly scales: readonly number[];
  readonly biases: readonly number[];
}

export interface Layer extends Omit<StoredLayer, "weights" | "scales" | "biases"> {
  readonly weights: Int16Array;
  readonly scales: Float32Array;
  readonly biases: Float32Array;
}

export function layerOf(stored: StoredLayer): Layer {
  const bytes = Buffer.from(stored.weights, "base64");
  return {
    ...stored,
    weights: new Int16Array(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length)),
    scales: Float32Array.from(stored.scales),
    biases: Float32Array.from(stored.biases, (bias) => ONE * bias),
  };
}

/** How many input steps it takes to get `count` output steps. */
export function inputCountFor(layers: readonly Layer[], count: number): number {
  return layers.reduceRight(
    (steps, { taps, dilation, stride }) => (steps - 1) * stride + (taps - 1) * dilation + 1,
    count,
  );
}

/** Room for `count` steps of `width` values, and for the steps that the kernel runs on. Only within `withCurves`. */
export function newSteps(count: number, width: number): Int16Array {
  return newIntegers((count + 8) * width).subarray(0, count * width);
}

/** One of each step's `width` values, as a curve. Only within `withCurves`, like the functions below. */
export function columnOf(steps: Int16Array, width: number, place: number): Curve {
  const curve = newCurve(steps.length / width);
  kernels.readColumn(curve.byteOffset, steps.byteOffset + 2 * place, 2 * width, curve.length, 1 / ONE);
  return curve;
}

/** Writes `scale` times each value's height over `centre`. */
export function setColumn(steps: Int16Array, width: number, place: number, curve: Curve, scale = 1, centre = 0): void {
  kernels.writeColumn(steps.byteOffset + 2 * place, 2 * width, addressOf(curve), curve.length, ONE * scale, centre);
}

/** `input` comes from `newSteps`, and so does the result. */
export function runNetwork(layers: readonly Layer[], input: Int16Array): Int16Array {
  return layers.reduce(runLayer, input);
}

function runLayer(input: Int16Array, layer: Layer): Int16Array {
  const { taps, dilation, stride, scales } = layer;
  const width = layer.weights.length / taps / scales.length;
  const reach = (taps - 1) * dilation;
  const count = Math.floor((input.length / width - reach - 1) / stride) + 1;
  const output = newSteps(count + 2 * dilation, scales.length);
  const weights = newIntegers(layer.weights.length);
  weights.set(layer.weights);
  const gains = addressOf(scales);
  const biases = addressOf(layer.biases);
  const floor = layer.rectified ? 0 : -(2 ** 15);
  const residual = layer.residual ? input.byteOffset + width * reach : 0;
  if (taps === 3 && stride === 1 && width % 8 === 0) {
    // biome-ignore format: the arguments read better in groups
    kernels.convolveInPairs(
      output.byteOffset, scales.length, count, input.byteOffset, width, dilation,
      weights.byteOffset, gains, biases, floor, residual, newIntegers((2 * count + 4 * dilation + 48) * width).byteOffset,
    );
  } else {
    // biome-ignore format: the arguments read better in groups
    kernels.convolve(
      output.byteOffset, scales.length, count, input.byteOffset, width, 2 * width * stride, taps, 2 * width * dilation,
      weights.byteOffset, gains, biases, floor, residual,
    );
  }
  return output.subarray(0, count * scales.length);
}
