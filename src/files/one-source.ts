import { InputError, UsageError } from "../common/errors.js";
import type { Source } from "../detection/types.js";
import { describeFailure, failureOf } from "./failures.js";
import { findInputs } from "./inputs.js";
import type { InputOptions } from "./options.js";
import { openSource, type SourceOptions } from "./source.js";
import type { Input } from "./types.js";

/** Uses the one recording that a path stands for. Whatever goes wrong with it names the file. */
export async function withOneSource<T>(
  path: string,
  options: InputOptions & SourceOptions,
  use: (source: Source, input: Input) => Promise<T>,
): Promise<T> {
  const inputs = await findInputs([path], { ...options, purpose: "read" });
  if (inputs.length > 1) throw new UsageError(`${path} holds ${inputs.length} recordings. Name one of them.`);
  const [input] = inputs;
  try {
    return await use(await openSource(input, options), input);
  } catch (error) {
    throw error instanceof UsageError ? error : new InputError(describeFailure(failureOf(input.path, error)));
  }
}
