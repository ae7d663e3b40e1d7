/** Results as they stand, corrections included, for programs. */
import type { BatchOptions } from "../batch/options.js";
import { readResults } from "../batch/results.js";
import type { Failure } from "../files/failures.js";
import type { Cell } from "../files/table.js";

export type ResultOptions = Omit<
  BatchOptions,
  "outDir" | "inPlace" | "format" | "table" | "show" | "skipExisting" | "shard" | "alignOnly" | "allColumns"
>;

export interface WordTable {
  /** One for each word, by column. A value that cannot be measured is undefined. */
  readonly rows: readonly Readonly<Record<string, Cell>>[];
  /** Version, method, model and settings on one line. */
  readonly citation: string;
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
}

export async function table(
  paths: readonly string[],
  { output, ...options }: ResultOptions & { readonly output?: string },
): Promise<WordTable> {
  const { units, outcomes, citation, notes, failures } = await readResults(paths, {
    ...options,
    table: output,
    allColumns: true,
  });
  return {
    rows: Array.from(units.rows, (row) => Object.fromEntries(units.columns.map((column, i) => [column, row[i]]))),
    citation,
    notes: [...outcomes.flatMap(({ path, notes }) => notes.map((note) => `${path}: ${note}`)), ...notes],
    failures,
  };
}
