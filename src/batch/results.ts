/** Results as they stand, for `3pro table` and `3pro methods`. Their recordings are measured again; no annotation changes. */

import { checkOptions, givenKeys } from "../common/option-table.js";
import { settingsText } from "../common/option-text.js";
import { createDetector, type Detector } from "../detection/detector.js";
import { METHOD_OPTIONS, RECORDING_OPTIONS } from "../detection/options.js";
import { findInputs } from "../files/inputs.js";
import { INPUT_OPTIONS } from "../files/options.js";
import { tableFormatOf } from "../files/table.js";
import type { Progress } from "../speech/voice.js";
import { type BatchSummary, runJobs } from "./batch.js";
import type { Outcome } from "./job.js";
import { BATCH_OPTIONS, type BatchOptions } from "./options.js";
import { firstTiersOf, hasPhrases, likelierOptions, optionsOnRecord } from "./run-options.js";

export async function readResults(
  paths: readonly string[],
  given: BatchOptions,
  progress?: Progress,
): Promise<BatchSummary & { detector: Detector }> {
  checkOptions({ ...INPUT_OPTIONS, ...BATCH_OPTIONS }, given);
  if (given.table) tableFormatOf(given.table);
  const inputs = await findInputs(paths, { ...given, purpose: "results" });
  const tiers = await firstTiersOf(inputs);
  // The user's own settings overrule all others.
  const isTold = givenKeys({ ...METHOD_OPTIONS, ...RECORDING_OPTIONS }, given).some((key) => key !== "model");
  const recorded = isTold ? {} : optionsOnRecord(inputs, tiers, given);
  const jobs = inputs.map((input) => ({ input, isResult: true }));

  async function readWith(settings: BatchOptions, mayGuess: boolean): ReturnType<typeof readResults> {
    const options = { ...(hasPhrases(tiers) && { boundaries: true }), ...settings, ...given };
    const detector = await createDetector(options);
    let likelier: BatchOptions | undefined;
    const isFinal = async (outcomes: readonly Outcome[]) => {
      if (mayGuess) likelier = await likelierOptions(inputs, outcomes, detector);
      return !likelier;
    };
    const summary = await runJobs(jobs, detector, options, { progress, isFinal });
    if (!likelier) return { ...summary, detector };
    const again = await readWith(likelier, false);
    const note = `The labels are those of --${settingsText(Object.entries(likelier))}, so that is assumed. If detect had other options, give them.`;
    return { ...again, notes: [...again.notes, note] };
  }
  return readWith(recorded ?? {}, !recorded && !given.model);
}
