import { UsageError } from "../common/errors.js";
import { loadRecording } from "../detection/recording.js";
import type { Recording, Source } from "../detection/types.js";
import type { Progress } from "../speech/voice.js";
import { type Failure, failureOf } from "./failures.js";
import { findInputs } from "./inputs.js";
import type { InputOptions } from "./options.js";
import { openSource, type SourceOptions } from "./source.js";
import type { Input } from "./types.js";

type Options = InputOptions &
  SourceOptions &
  Parameters<typeof loadRecording>[1] & {
    /** Asked before the audio is analysed, so that an input can be passed over at no cost. */
    readonly wanted?: (source: Source, input: Input) => boolean;
  };

/** Loads each recording in turn for `visit`, going on past a bad one. Returns those that failed. */
export async function forEachRecording(
  pathsOrInputs: readonly string[] | readonly Input[],
  options: Options,
  visit: (recording: Recording, input: Input & { readonly audioPath: string }) => unknown,
  progress?: Progress,
): Promise<Failure[]> {
  const inputs = arePaths(pathsOrInputs)
    ? await findInputs(pathsOrInputs, { ...options, purpose: "read" })
    : pathsOrInputs;
  const failures: Failure[] = [];
  for (const [index, input] of inputs.entries()) {
    try {
      const source = await openSource(input, options);
      if (options.wanted?.(source, input) === false) continue;
      const recording = await loadRecording(source, options, (share) => progress?.((index + share) / inputs.length));
      await visit(recording, { ...input, audioPath: source.audioPath });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      failures.push(failureOf(input.path, error));
    }
    progress?.((index + 1) / inputs.length);
  }
  return failures;
}

function arePaths(items: readonly string[] | readonly Input[]): items is readonly string[] {
  return typeof items[0] !== "object";
}
