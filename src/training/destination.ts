import { existsSync } from "node:fs";
import { annotationFormatOf } from "../annotation/document.js";
import { isAudioPath } from "../audio/extensions.js";
import { UsageError } from "../common/errors.js";
import { findInputs, refuseOverwriting } from "../files/inputs.js";
import type { InputOptions } from "../files/options.js";

/** Throws, before any work is done, when writing a model or a plot to `path` would destroy something of the user's. */
export async function checkDestination(
  path: string,
  flag: string,
  paths: readonly string[],
  options: InputOptions & { readonly model?: string },
): Promise<void> {
  if (existsSync(path)) {
    const model = options.model ? [{ path: options.model, root: "" }] : [];
    refuseOverwriting(path, flag, [...(await findInputs(paths, { ...options, purpose: "read" })), ...model]);
  }
  // In `--output corpus/*`, the shell makes the first recording the output, and then it is no input.
  if (annotationFormatOf(path) || isAudioPath(path)) {
    throw new UsageError(`${flag} ${path} has the name of a recording or an annotation. Choose another name.`);
  }
}
