/** Results as they stand, for `3pro table` and `3pro methods`. Their recordings are measured again; no annotation changes. */
import { InputError, UsageError } from "../common/errors.js";
import { checkOptions, givenKeys } from "../common/option-table.js";
import { createDetector, type Detector } from "../detection/detector.js";
import { DETECT_OPTIONS } from "../detection/options.js";
import { findInputs, type Input } from "../files/inputs.js";
import { INPUT_OPTIONS } from "../files/options.js";
import { tableFormatOf } from "../files/table.js";
import type { Progress } from "../speech/voice.js";
import { type BatchSummary, runJobs } from "./batch.js";
import { BATCH_OPTIONS, type BatchOptions } from "./options.js";
import { recordedOptions } from "./settings.js";

export async function readResults(
  paths: readonly string[],
  given: BatchOptions,
  progress?: Progress,
): Promise<BatchSummary & { detector: Detector }> {
  checkOptions({ ...INPUT_OPTIONS, ...BATCH_OPTIONS }, given);
  if (given.table) tableFormatOf(given.table);
  const inputs = await findInputs(paths, { ...given, purpose: "results" });
  const options = { ...optionsOfRun(inputs, given), ...given };
  const detector = await createDetector(options);
  const jobs = inputs.map((input) => ({ input, isResult: true }));
  return { ...(await runJobs(jobs, detector, options, { progress })), detector };
}

/** The options that an `--out-dir` records, so that `detected` is what 3PRO decided then. The user's own overrule them all. */
function optionsOfRun(inputs: readonly Input[], given: BatchOptions): BatchOptions {
  if (givenKeys(DETECT_OPTIONS, given).some((key) => key !== "model" && key !== "boundaries")) return {};
  const runs = [...new Set(inputs.map(({ outDir }) => outDir))].map((outDir) =>
    outDir ? recordedOptions(outDir) : {},
  );
  if (new Set(runs.map((run) => JSON.stringify(Object.entries(run).sort()))).size > 1) {
    throw new InputError("These results were made with different settings. Take one folder at a time.");
  }
  const [{ model }] = runs;
  if (model && !given.model)
    throw new UsageError(`These results were made with the model ${model}. Name its file with --model.`);
  return runs[0];
}
