/** The work of `3pro table` and `3pro methods`. */
import type { BatchSummary } from "../batch/batch.js";
import type { BatchOptions } from "../batch/options.js";
import { readResults } from "../batch/results.js";
import { remarkLines } from "../batch/summary.js";
import { sum } from "../common/statistics.js";
import { withProgress } from "./progress.js";

export async function runTable(paths: readonly string[], options: BatchOptions): Promise<void> {
  const summary = await read(paths, options);
  if (!summary.tablePath) return;
  const { recordings, units, corrected } = countsOf(summary);
  const place = summary.tablePath === "-" ? "" : ` to ${summary.tablePath}`;
  const from = recordings === 1 ? "" : ` from ${recordings} results`;
  console.error(
    `Wrote ${units} rows${from}${place}. In ${corrected}, the tier's label is not 3PRO's own.\n${summary.citation}`,
  );
}

async function read(paths: readonly string[], options: BatchOptions) {
  const summary = await withProgress("Measuring", (progress) => readResults(paths, options, progress));
  for (const line of remarkLines(summary)) console.error(line);
  if (summary.failures.length > 0) process.exitCode = 1;
  return summary;
}

function countsOf({ outcomes }: BatchSummary) {
  const done = outcomes.filter(({ status }) => status !== "failed");
  return {
    recordings: done.length,
    units: sum(done.map(({ unitCount }) => unitCount)),
    corrected: sum(done.map(({ correctedCount }) => correctedCount)),
  };
}
