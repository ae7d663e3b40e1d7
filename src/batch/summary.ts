/** The closing summary of a batch, for a terminal or Praat's Info window. */

import { existsSync } from "node:fs";
import { groupBy } from "../common/group-by.js";
import { totalsOf } from "../detection/counts.js";
import { describeFailure } from "../files/failures.js";
import { INFIXES, STAGE } from "../files/names.js";
import type { BatchSummary } from "./batch.js";
import type { Outcome } from "./job.js";
import type { BatchOptions } from "./options.js";

const MOST_NAMED = 3;

/** Each note once, and each failure. */
export function remarkLines(summary: BatchSummary): string[] {
  const { outcomes, failures } = summary;
  const notes = outcomes.flatMap(({ path, notes }) => notes.map((note) => ({ path, note })));
  return [
    ...Array.from(
      groupBy(notes, ({ note }) => note),
      ([note, inputs]) => `Note on ${listed(inputs)}: ${note}`,
    ),
    ...summary.notes.map((note) => `Note: ${note}`),
    ...failures.map((failure) => `Failed: ${describeFailure(failure)}`),
  ];
}

export function summaryLines(summary: BatchSummary, options: BatchOptions = {}): string[] {
  const { citation, outcomes, remaining } = summary;
  const lines = remarkLines(summary);
  if (outcomes.length + remaining !== 1) lines.push(...totals(summary, options));
  else if (outcomes[0] && outcomes[0].status !== "failed") lines.push(sentenceOn(outcomes[0], options));
  else return lines;

  if (remaining > 0) {
    lines.push(`Stopped with ${remaining} left. Run the command again to finish; --skip-existing saves time.`);
  }
  if (options.table && options.table !== "-") {
    lines.push(summary.tablePath ? `The table is in ${summary.tablePath}.` : "The table was not written.");
  }
  return [...lines, citation];
}

function sentenceOn(outcome: Outcome, options: BatchOptions): string {
  const { path, status, resultPath } = outcome;
  if (status === "skipped")
    return `Skipped ${path}: ${resultPath && existsSync(resultPath) ? resultPath : "it"} already has the tier.`;
  const deed = { written: `Wrote ${resultPath}`, "up to date": `${resultPath} is up to date` }[status as string];
  return `${deed ?? `Analysed ${path}`}: ${share([outcome], options)}.`;
}

function totals({ outcomes, remaining }: BatchSummary, options: BatchOptions): string[] {
  const { outDir, inPlace, show, alignOnly } = options;
  const count = (status: Outcome["status"]) => outcomes.filter((outcome) => outcome.status === status).length;
  const done = outcomes.filter(({ status }) => status !== "failed" && status !== "skipped");
  const upToDate = count("up to date") > 0 ? ` (${count("up to date")} already up to date)` : "";
  const why = count("skipped") > 0 ? " (they have the tier already)" : "";
  const line = `${outcomes.length + remaining} inputs: ${done.length} done${upToDate}, ${count("skipped")} skipped${why}, ${count("failed")} failed.`;
  if (done.length === 0) return [line];
  const place = outDir
    ? `in ${outDir}`
    : inPlace
      ? "in the input files"
      : `beside the inputs, as NAME${INFIXES[alignOnly ? STAGE.aligned : STAGE.marked]}.*`;
  return [line, `${share(done, options)}.${show ? "" : ` The results are ${place}`}`];
}

function share(outcomes: readonly Outcome[], { alignOnly }: BatchOptions): string {
  const { aligned, prominent, units } = tallyOf(outcomes);
  return alignOnly ? `${aligned} words are aligned` : `${prominent} of ${units} units are prominent`;
}

export function tallyOf(outcomes: readonly Outcome[]) {
  return totalsOf(outcomes.filter(({ status }) => status !== "failed"));
}

function listed(inputs: readonly { readonly path: string }[]): string {
  const named = inputs.slice(0, MOST_NAMED).map(({ path }) => path);
  return named.join(", ") + (inputs.length > MOST_NAMED ? ` and ${inputs.length - MOST_NAMED} more` : "");
}
