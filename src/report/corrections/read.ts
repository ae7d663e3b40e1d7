import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { fileError } from "../../files/failures.js";
import { readUserFile } from "../../files/read.js";
import { CORRECTIONS_FORMAT, type CorrectionsFile } from "./file.js";

const correction = z
  .object({ tier: z.string(), start: z.number(), end: z.number(), word: z.string(), label: z.enum(["", "p", "P"]) })
  .refine(({ start, end }) => start < end);

const schema = z.object({
  format: z.literal(CORRECTIONS_FORMAT),
  version: z.literal(1),
  citation: z.string(),
  settings: z.record(z.string(), z.unknown()),
  recordings: z.array(z.object({ file: z.string(), corrections: z.array(correction).min(1) })),
});

export function readCorrections(path: string): CorrectionsFile {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(readUserFile(path))));
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof z.ZodError)) throw fileError(error, "read", path);
    throw new InputError(`${path} holds no corrections that this version can read. Name the file that a report saved.`);
  }
}
