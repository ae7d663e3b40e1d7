/** Plain text for a terminal. */

/** Rows as aligned columns: the first `textColumns` to the left, the numbers to the right. */
export function table(rows: readonly (readonly string[])[], textColumns = 1): string {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  const align = (cell: string, column: number) =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(align).join("  ").trimEnd()).join("\n");
}

/** A heading, and how a row fills the cell under it. */
export type Column<Row> = readonly [heading: string, cell: (row: Row) => string | undefined];

/** A table without the columns that no row fills. */
export function tableOf<Row>(rows: readonly Row[], columns: readonly Column<Row>[], textColumns = 1): string {
  const filled = columns.filter(([, cell]) => rows.some((row) => cell(row) !== undefined));
  const body = rows.map((row) => filled.map(([, cell]) => cell(row) ?? ""));
  return table([filled.map(([heading]) => heading), ...body], textColumns);
}

export function figure(value: number | undefined): string | undefined {
  return value?.toFixed(3).replace("-0.000", "0.000");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function speechLength(seconds: number): string {
  return seconds < 100 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
