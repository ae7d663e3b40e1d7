/** The work of `3pro table` and `3pro methods`. */
import type { BatchOptions } from "../batch/options.js";
import { readResults } from "../batch/results.js";
import { remarkLines, tallyOf } from "../batch/summary.js";
import { methodsParagraph } from "../detection/methods-paragraph.js";
import { print } from "../files/write.js";
import { withProgress } from "./progress.js";

export async function runTable(paths: readonly string[], options: BatchOptions): Promise<void> {
  const summary = await read(paths, options);
  if (!summary.tablePath) return;
  const { recordings, units, corrected } = tallyOf(summary.outcomes);
  const place = summary.tablePath === "-" ? "" : ` to ${summary.tablePath}`;
  const from = recordings === 1 ? "" : ` from ${recordings} results`;
  console.error(
    `Wrote ${units} rows${from}${place}. In ${corrected}, the tier's label is not 3PRO's own.\n${summary.citation}`,
  );
}

export async function runMethods(paths: readonly string[], options: BatchOptions): Promise<void> {
  const { outcomes, detector } = await read(paths, options);
  const tally = tallyOf(outcomes);
  if (tally.recordings > 0) await print(methodsParagraph(detector, tally));
}

async function read(paths: readonly string[], options: BatchOptions) {
  const summary = await withProgress("Measuring", (progress) => readResults(paths, options, progress));
  for (const line of remarkLines(summary)) console.error(line);
  if (summary.failures.length > 0) process.exitCode = 1;
  return summary;
}
