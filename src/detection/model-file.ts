/** Model files: JSON with a format name and a version, validated on reading. */

import { readFile } from "node:fs/promises";
import { z } from "zod";
import { InputError, messageOf } from "../common/errors.js";
import { plusModelSchema } from "../prominence/plus/schema.js";
import { publishedModelSchema } from "../prominence/published/schema.js";
import type { Model } from "./methods.js";
import { METHOD_NAMES, type MethodName } from "./options.js";
import type { TrainingRecord } from "./training-record.js";

const FORMAT = "3pro-model";
/** Raise it, and migrate older files here, whenever a stored model would otherwise change its meaning. */
const FORMAT_VERSION = 1;

const header = z.looseObject({ format: z.literal(FORMAT), version: z.int().min(1) });

const trainingSchema: z.ZodType<TrainingRecord> = z.object({
  version: z.string(),
  recordings: z.int(),
  seconds: z.number(),
  labels: z.optional(
    z.object({
      reference: z.string(),
      unit: z.enum(["word", "syllable"]),
      units: z.int(),
      prominentUnits: z.int(),
      speakers: z.int(),
    }),
  ),
  settings: z.string(),
  base: z.optional(z.object({ name: z.string(), training: z.lazy(() => trainingSchema).optional() })),
});

const commonSchema = z.object({ method: z.enum(METHOD_NAMES), training: trainingSchema.optional() });

/** The record of its training comes first, where a person who opens the file will see it. */
export function serialiseModel({ training, ...model }: Model): string {
  return `${JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, training, ...model })}\n`;
}

export async function readModel(path: string): Promise<Model> {
  const refusal = (cause: string) => new InputError(`${path}: ${cause}`);
  const bytes = await readFile(path).catch((error) => {
    throw refusal(
      error.code === "ENOENT"
        ? "there is no such model file. Make one with 3pro train."
        : `the model cannot be read (${messageOf(error)}).`,
    );
  });
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw refusal("this is not a 3PRO model, or it is damaged: it is not valid JSON. Make one with 3pro train.");
  }
  const { data } = header.safeParse(json);
  if (!data) throw refusal("this is not a 3PRO model. Make one with 3pro train.");
  if (data.version > FORMAT_VERSION) {
    throw refusal(
      `the model has format version ${data.version}, from a newer 3PRO. Upgrade 3PRO, or train the model again.`,
    );
  }
  const { format: _format, version: _version, training, ...contents } = data;
  const common = commonSchema.safeParse(data);
  const result = common.success ? (await schemaOf(common.data.method)).safeParse(contents) : common;
  if (result.success) return training ? { ...result.data, training: common.data?.training } : result.data;
  const [{ path: place, message }] = result.error.issues;
  throw refusal(`the model is damaged (${[place.join("."), message].filter(Boolean).join(": ")}). Train it again.`);
}

async function schemaOf(method: MethodName): Promise<z.ZodType<Model>> {
  if (method === "3pro") return publishedModelSchema;
  if (method === "plus") return plusModelSchema;
  return (await import("../supervised/index.js")).supervisedModelSchema;
}
