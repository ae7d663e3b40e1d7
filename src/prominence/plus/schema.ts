import { z } from "zod";
import type { StoredLayer } from "../../signal/network.js";
import { DEFAULT_FEATURES, findNgrams, shapeFor } from "../published/model.js";
import { publishedModelSchema } from "../published/schema.js";
import { MEASURES } from "./cues.js";
import { VIEWS } from "./model.js";
import { FRAMES_PER_STEP, INPUTS, OUTPUTS } from "./network.js";

const weight = z.number().min(-1e6).max(1e6);

const regression = z.object({
  bias: weight,
  terms: z
    .array(
      z.object({
        measure: z.enum(Object.keys(MEASURES), "a measure that this version of 3PRO does not have"),
        centre: z.number(),
        scale: z.number().positive(),
        weights: z.array(weight).length(VIEWS.length),
      }),
    )
    .min(1),
});

const count = z.int().min(1).max(64);

const layer = z.object({
  taps: count,
  dilation: count,
  stride: count,
  rectified: z.boolean(),
  residual: z.boolean(),
  weights: z.base64(),
  scales: z.array(weight).min(1),
  biases: z.array(weight),
});

/** The kernel trusts these shapes. */
function fitTogether(layers: readonly StoredLayer[]): boolean {
  let inputs = INPUTS;
  const eachFits = layers.every(({ taps, stride, residual, weights, scales, biases }, i) => {
    const outputs = scales.length;
    const fits =
      stride === (i === 0 ? FRAMES_PER_STEP : 1) &&
      outputs % 8 === 0 &&
      biases.length === outputs &&
      (!residual || inputs === outputs) &&
      Buffer.byteLength(weights, "base64") === taps * inputs * outputs;
    inputs = outputs;
    return fits;
  });
  return eachFits && inputs === FRAMES_PER_STEP * OUTPUTS;
}

export const plusModelSchema = z.object({
  method: z.literal("plus"),
  counts: publishedModelSchema.refine(
    (counts) => DEFAULT_FEATURES.every((feature) => findNgrams(counts, feature, shapeFor("word", {}))),
    "the counts for the surprisal are missing",
  ),
  network: z.array(layer).refine(fitTogether, "its layers do not fit together").optional(),
  evensOut: z.boolean().optional(),
  words: regression,
  syllables: regression,
  focusWords: regression,
  strongFrom: z.number().min(0).max(1).optional(),
  focus: z.boolean().optional(),
});
