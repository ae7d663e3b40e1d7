import { z } from "zod";
import { sum } from "../../common/statistics.js";
import { FEATURES, PUBLISHED_OPTIONS } from "../options.js";

const { codebookSize, order } = PUBLISHED_OPTIONS;

const ngrams = z
  .object({
    order: z.int().min(order.min).max(order.max),
    codebook: z.array(z.number()).min(codebookSize.min).max(codebookSize.max),
    steps: z.array(z.int().min(0)).min(1),
    counts: z.array(z.number().positive()),
  })
  .refine(({ steps, counts }) => steps.length === counts.length, "every n-gram needs one count")
  .refine(
    ({ steps, codebook, order }) => sum(steps) < codebook.length ** order,
    "an n-gram has levels outside the codebook",
  )
  .refine(
    ({ codebook }) => codebook.every((level, i) => i === 0 || level >= codebook[i - 1]),
    "the codebook is out of order",
  );

export const publishedModelSchema = z.object({
  method: z.literal("3pro"),
  statistics: z.array(z.partialRecord(z.enum(FEATURES), ngrams)).min(1),
});
