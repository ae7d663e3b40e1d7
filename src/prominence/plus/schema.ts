import { z } from "zod";
import { DEFAULT_FEATURES, findNgrams, shapeFor } from "../published/model.js";
import { publishedModelSchema } from "../published/schema.js";
import { MEASURES } from "./cues.js";
import { VIEWS } from "./model.js";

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

export const plusModelSchema = z.object({
  method: z.literal("plus"),
  counts: publishedModelSchema.refine(
    (counts) => DEFAULT_FEATURES.every((feature) => findNgrams(counts, feature, shapeFor("word", {}))),
    "the counts for the surprisal are missing",
  ),
  words: regression,
  syllables: regression,
  focusWords: regression,
  strongFrom: z.number().min(0).max(1).optional(),
  focus: z.boolean().optional(),
});
