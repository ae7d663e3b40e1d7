import { z } from "zod";
import { publishedModelSchema } from "../published/schema.js";

export const plusModelSchema = z.object({
  method: z.literal("plus"),
  counts: publishedModelSchema,
  weights: z.array(z.number()),
});
