/** Tables for R, spreadsheets and programs. */
import { extname } from "node:path";
import { UsageError } from "../common/errors.js";
import type { Destination } from "./destination.js";
import { writeUserFile } from "./write.js";

/** Undefined is an empty cell, or null in JSON. */
export type Cell = string | number | undefined;
export type Row = readonly Cell[];

export interface Table {
  readonly columns: readonly string[];
  readonly rows: Iterable<Row>;
}

const ROWS_PER_PIECE = 2000;

/** Excel reads a file as UTF-8 only when it begins with this. */
const BYTE_ORDER_MARK = "\ufeff";

/** The format that a table's name asks for. Call it early, so that a wrong name is refused before the work. */
export function tableFormatOf(path: string): "csv" | "tsv" | "json" {
  const format = path === "-" ? "csv" : extname(path).slice(1).toLowerCase();
  if (format === "csv" || format === "tsv" || format === "json") return format;
  throw new UsageError(`A table's name ends in .csv, .tsv or .json, or is - for standard output, unlike "${path}".`);
}

/** Writes to a .csv, .tsv or .json file, or as CSV to standard output when the path is `-`. */
export async function writeTable(destination: Destination, table: Table): Promise<void> {
  const format = tableFormatOf(destination.path);
  const mark = format === "csv" && destination.path !== "-" ? BYTE_ORDER_MARK : "";
  const pieces = format === "json" ? asJson(table) : asDelimited(table, format === "tsv" ? "\t" : ",", mark);
  await writeUserFile(destination, pieces);
}

/** The names in the header, or in the first object of a JSON table. Undefined for ours of JSON without rows. */
export function columnsIn(beginning: string): string[] | undefined {
  const [first, second = ""] = beginning.split(/\r?\n/, 2);
  if (beginning === "[\n]\n") return undefined;
  if (first === "[") return second.match(/(?<=[{,]")[^"]+(?=":)/g) ?? [];
  return Array.from(first.matchAll(/"((?:[^"]|"")*)"|[^,\t]+/g), ([name, quoted]) => quoted ?? name);
}

/** Gathers the tables of many inputs, whose columns may differ, without filling the JavaScript heap. */
export class TableCollector implements Table {
  readonly columns: string[];
  readonly #pieces: Buffer[] = [];

  constructor(firstColumns: readonly string[]) {
    this.columns = [...firstColumns];
  }

  add({ columns, rows }: Table): void {
    for (const column of columns) if (!this.columns.includes(column)) this.columns.push(column);
    const places = this.columns.map((column) => columns.indexOf(column));
    for (const piece of inPieces(rows)) {
      this.#pieces.push(Buffer.from(JSON.stringify(piece.map((row) => places.map((place) => row[place])))));
    }
  }

  get rows(): Iterable<Row> {
    return this.#rows();
  }

  *#rows(): Generator<Row> {
    for (const piece of this.#pieces) {
      for (const row of JSON.parse(piece.toString())) yield this.columns.map((_, place) => row[place] ?? undefined);
    }
  }
}

async function* asDelimited({ columns, rows }: Table, delimiter: string, mark: string): AsyncGenerator<string> {
  const { stringify } = await import("csv-stringify/sync");
  // The apostrophe keeps a spreadsheet from running a label such as "=x" or "-ing" as a formula.
  const options = {
    delimiter,
    eof: false,
    quoted_match: /[\r\n]/,
    cast: { string: (text: string) => text.replace(/^[=+\-@\t\r]/, "'$&") },
  };
  const linesOf = (piece: readonly Row[]) => {
    // Most cells are numbers, which need no quoting, and most texts come again and again.
    const quoted = new Map<string, string>();
    const fieldOf = (cell: Cell) => {
      if (typeof cell !== "string") return cell;
      if (!quoted.has(cell)) quoted.set(cell, stringify([[cell]], options));
      return quoted.get(cell);
    };
    return piece.map((row) => `${row.map(fieldOf).join(delimiter)}\n`).join("");
  };
  yield mark + linesOf([columns]);
  for (const piece of inPieces(rows)) yield linesOf(piece);
}

function* asJson({ columns, rows }: Table): Generator<string> {
  const toJson = (row: Row) => JSON.stringify(Object.fromEntries(columns.map((name, i) => [name, row[i] ?? null])));
  let separator = "\n";
  yield "[";
  for (const piece of inPieces(rows)) {
    yield separator + piece.map(toJson).join(",\n");
    separator = ",\n";
  }
  yield "\n]\n";
}

function* inPieces(rows: Iterable<Row>): Generator<Row[]> {
  let piece: Row[] = [];
  for (const row of rows) {
    if (piece.push(row) < ROWS_PER_PIECE) continue;
    yield piece;
    piece = [];
  }
  if (piece.length > 0) yield piece;
}
