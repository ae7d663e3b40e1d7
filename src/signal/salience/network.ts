/** A small convolutional network that gives each pitch its salience in each column. `scripts/salience/` fits it. */
import { copyOf, kernels, newCurve } from "../workspace.js";
import { PADDING, type Planes, withZeroPadding } from "./spectrogram.js";
import storedLayers from "./weights.json";

/** Four octaves from the spectrogram's step 0. */
export const PITCH_STEPS = 96;
/** The kernel makes this many channels together. */
const GROUP = 4;

const LAYERS = storedLayers.map(({ taps, weights }) => ({
  taps: taps.flat(),
  groups: weights.map((base64) => new Float32Array(new Uint8Array(Buffer.from(base64, "base64")).buffer)),
}));

/** The natural logarithm of each pitch's odds, with "unvoiced" at `UNVOICED_LOGIT`. Only within `withCurves`. */
export function logitsOf(spectrogram: Planes): Planes {
  const planes = LAYERS.reduce(convolved, spectrogram);
  return { ...planes, values: planes.values.subarray(0, PITCH_STEPS * planes.stride + PADDING) };
}

export const UNVOICED_LOGIT = 10;

function convolved(input: Planes, layer: (typeof LAYERS)[number]): Planes {
  const { columns, stride } = input;
  const groupSize = GROUP * PITCH_STEPS * stride;
  const values = newCurve(layer.groups.length * groupSize + PADDING);
  const inputCount = Math.floor(input.values.length / (input.steps * stride));
  const taps = copyOf(layer.taps);
  for (const [group, weights] of layer.groups.entries()) {
    // biome-ignore format: the arguments read better in groups
    kernels.convolvePlanes(
      values.byteOffset + 4 * (group * groupSize + PADDING), PITCH_STEPS,
      input.values.byteOffset + 4 * PADDING, input.steps, inputCount, 4 * stride, columns,
      taps.byteOffset, taps.length / 2, copyOf(weights).byteOffset,
    );
  }
  return withZeroPadding({ values, steps: PITCH_STEPS, columns, stride });
}
