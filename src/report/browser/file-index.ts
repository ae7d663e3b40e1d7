/** The table of a corpus's files, which sorts by any column. */
import { sum } from "../../common/statistics.js";
import { counted } from "../../common/text-table.js";
import type { Content, Recording } from "./content.js";
import { button, html } from "./dom.js";
import { digits, percent } from "./numbers.js";
import { type Totals, totalsOf } from "./summary.js";
import { describeComparison } from "./wording.js";

interface Cell {
  readonly value: number | string;
  readonly content: readonly (Node | string)[];
}

interface Column {
  readonly name: string;
  readonly class: "name" | "number" | "notes";
  cellOf(recording: Recording, totals: readonly Totals[]): Cell;
}

const collator = new Intl.Collator(undefined, { numeric: true });

export class FileIndex {
  readonly element: HTMLElement;
  private readonly references: readonly string[];
  private readonly columns: readonly Column[];
  private readonly headers: readonly HTMLElement[];
  private readonly body = html("tbody");
  private readonly rows = new Map<Recording, { readonly element: HTMLElement; cells: Cell[] }>();
  private lastVisited: Recording;

  constructor({ recordings, failures, references }: Content, goTo: (recording: Recording) => void) {
    this.references = references;
    this.lastVisited = recordings[0];
    this.columns = columnsOf(references, (recording) => {
      this.lastVisited = recording;
      goTo(recording);
    }).filter((column) => column.class !== "notes" || recordings.some(({ notes }) => notes.length > 0));
    this.headers = this.columns.map((column, i) =>
      html(
        "th",
        { scope: "col", class: column.class },
        button({ class: "sort" }, () => this.sortBy(i), column.name),
      ),
    );
    for (const { file, message } of failures) {
      const cause = html("td", { colspan: this.columns.length - 1 }, html("strong", {}, "Failed: "), message);
      this.body.append(html("tr", { class: "failure" }, html("th", { scope: "row", class: "name" }, file), cause));
    }
    for (const recording of recordings) {
      this.rows.set(recording, { element: this.body.appendChild(html("tr")), cells: [] });
      this.refresh(recording);
    }
    const skip = button({ class: "skip" }, () => goTo(recordings[0]), "Skip the index");
    const table = html("table", {}, html("thead", {}, html("tr", {}, ...this.headers)), this.body);
    this.element = html("nav", { "aria-label": "Files" }, skip, table);
  }

  refresh(recording: Recording): void {
    const row = this.rows.get(recording);
    if (!row) return;
    const totals = totalsOf([recording], this.references);
    row.cells = this.columns.map((column) => column.cellOf(recording, totals));
    row.element.replaceChildren(
      ...row.cells.map(({ content }, i) =>
        html(i === 0 ? "th" : "td", { class: this.columns[i].class, ...(i === 0 && { scope: "row" }) }, ...content),
      ),
    );
  }

  /** Goes back to the row by which the user left. */
  show(): void {
    scrollTo(0, 0);
    this.rows.get(this.lastVisited)?.element.querySelector("button")?.focus();
  }

  /** Names go up first, and counts down, since the largest is what one looks for. Failures stay on top. */
  private sortBy(column: number): void {
    const last = this.headers[column].getAttribute("aria-sort");
    const ascends = last ? last === "descending" : this.columns[column].class === "name";
    for (const header of this.headers) header.removeAttribute("aria-sort");
    this.headers[column].setAttribute("aria-sort", ascends ? "ascending" : "descending");
    const rows = [...this.rows.values()].sort(
      (a, b) => (ascends ? 1 : -1) * compare(a.cells[column].value, b.cells[column].value),
    );
    for (const { element } of rows) this.body.append(element);
    this.element.scrollTop = 0;
  }
}

function compare(a: Cell["value"], b: Cell["value"]): number {
  return typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
}

function columnsOf(references: readonly string[], goTo: (recording: Recording) => void): Column[] {
  const countColumn = (
    name: string,
    countIn: (totals: Totals) => number,
    textOf: (totals: Totals) => string,
  ): Column => ({
    name,
    class: "number",
    cellOf: (_, totals) => ({ value: sum(totals.map(countIn)), content: [totals.map(textOf).join("; ")] }),
  });
  return [
    {
      name: "File",
      class: "name",
      cellOf: (recording) => ({
        value: recording.file,
        content: [button({ class: "link" }, () => goTo(recording), recording.file)],
      }),
    },
    countColumn(
      "Units",
      ({ units }) => units,
      ({ units, kind }) => counted(units, kind),
    ),
    { name: "Prominent", class: "number", cellOf: (_, totals) => shareCell(totals) },
    countColumn(
      "Corrected",
      ({ corrected }) => corrected,
      ({ corrected }) => digits(corrected),
    ),
    ...references.map((name, i) =>
      countColumn(
        `Differ from ${name}`,
        ({ comparisons }) => comparisons[i].missed + comparisons[i].added,
        ({ comparisons, kind }) => (comparisons[i].judged > 0 ? describeComparison(comparisons[i], kind) : "–"),
      ),
    ),
    { name: "Warnings", class: "notes", cellOf: ({ notes }) => ({ value: notes.length, content: [notes.join(" ")] }) },
  ];
}

function shareCell(totals: readonly Totals[]): Cell {
  const [prominent, units] = [sum(totals.map((total) => total.prominent)), sum(totals.map((total) => total.units))];
  const value = prominent / (units || 1);
  return {
    value,
    content: [percent(prominent, units), html("span", { class: "meter", style: `--share: ${100 * value}%` })],
  };
}
