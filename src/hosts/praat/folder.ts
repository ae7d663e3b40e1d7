/** Detect prominence in a folder: the command line's batch, with its summary in the Info window. */

import { runBatch } from "../../batch/batch.js";
import { BATCH_OPTIONS, OUTPUT_OPTIONS } from "../../batch/options.js";
import { summaryLines } from "../../batch/summary.js";
import { UsageError } from "../../common/errors.js";
import { DETECT_OPTIONS } from "../../detection/options.js";
import { INPUT_OPTIONS } from "../../files/options.js";
import { fullPath, optionsOf } from "./options.js";
import type { Job, Reply } from "./request.js";

const { show: _needsTerminal, ...FILE_OPTIONS } = OUTPUT_OPTIONS;
const FOLDER_OPTIONS = { ...DETECT_OPTIONS, audioDir: INPUT_OPTIONS.audioDir, ...FILE_OPTIONS, ...BATCH_OPTIONS };

export async function detectInFolder({ request }: Job): Promise<Reply> {
  const folder = request.field("folder");
  if (!folder) throw new UsageError('Give the full path of the recordings\' folder under "Folder".');
  const options = optionsOf(request, FOLDER_OPTIONS);
  const summary = await runBatch([fullPath(folder, "the folder")], options);
  const lines = summaryLines(summary, options);
  if (summary.outcomes.some(({ status }) => status !== "failed")) return { status: "done", detail: lines.join("\n") };
  // Praat's message box has room for a few lines only.
  return { status: "error", detail: ["Nothing could be done.", ...lines.slice(0, 3)].join("\n") };
}
