/** Results as they stand, for `3pro table` and `3pro methods`. Their recordings are measured again; no annotation changes. */

import { checkOptions } from "../common/option-table.js";
import type { Detector } from "../detection/detector.js";
import { findInputs } from "../files/inputs.js";
import { INPUT_OPTIONS } from "../files/options.js";
import { withRunOptions } from "../files/run-options.js";
import { tableFormatOf } from "../files/table.js";
import type { Progress } from "../speech/voice.js";
import { type BatchSummary, runJobs } from "./batch.js";
import { BATCH_OPTIONS, type BatchOptions } from "./options.js";

export async function readResults(
  paths: readonly string[],
  given: BatchOptions,
  progress?: Progress,
): Promise<BatchSummary & { detector: Detector }> {
  checkOptions({ ...INPUT_OPTIONS, ...BATCH_OPTIONS }, given);
  if (given.table) tableFormatOf(given.table);
  const inputs = await findInputs(paths, { ...given, purpose: "results" });
  const jobs = inputs.map((input) => ({ input, isResult: true }));
  const { result, notes } = await withRunOptions(inputs, given, async (detector, options, isFinal) => ({
    ...(await runJobs(jobs, detector, options, { progress, isFinal })),
    detector,
  }));
  return { ...result, notes: [...result.notes, ...notes] };
}
