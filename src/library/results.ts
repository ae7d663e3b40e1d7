/** Results as they stand, corrections included, for programs. */

import type { BatchSummary } from "../batch/batch.js";
import type { BatchOptions } from "../batch/options.js";
import { readResults } from "../batch/results.js";
import { tallyOf } from "../batch/summary.js";
import { methodsParagraph } from "../detection/methods-paragraph.js";
import type { Failure } from "../files/failures.js";
import type { Cell } from "../files/table.js";

export type ResultOptions = Omit<
  BatchOptions,
  "outDir" | "inPlace" | "format" | "table" | "show" | "skipExisting" | "shard" | "alignOnly" | "allColumns"
>;

interface Remarks {
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
}

export interface WordTable extends Remarks {
  /** One for each word, by column. A value that cannot be measured is undefined. */
  readonly rows: readonly Readonly<Record<string, Cell>>[];
  /** Version, method, model and settings on one line. */
  readonly citation: string;
}

export interface Methods extends Remarks {
  /** A paragraph for a paper's methods section, with its references. Empty when no result could be read. */
  readonly text: string;
}

export async function table(
  paths: readonly string[],
  { output, ...options }: ResultOptions & { readonly output?: string },
): Promise<WordTable> {
  const summary = await readResults(paths, { ...options, table: output, allColumns: true });
  const { units, citation } = summary;
  return {
    rows: Array.from(units.rows, (row) => Object.fromEntries(units.columns.map((column, i) => [column, row[i]]))),
    citation,
    ...remarksOf(summary),
  };
}

export async function methods(paths: readonly string[], options: ResultOptions): Promise<Methods> {
  const summary = await readResults(paths, options);
  const tally = tallyOf(summary.outcomes);
  return { text: tally.recordings > 0 ? methodsParagraph(summary.detector, tally) : "", ...remarksOf(summary) };
}

function remarksOf({ outcomes, notes, failures }: BatchSummary): Remarks {
  const own = outcomes.flatMap(({ path, notes }) => notes.map((note) => `${path}: ${note}`));
  return { notes: [...own, ...notes], failures };
}
