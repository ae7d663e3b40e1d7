/** To Table (prominence): the command line's table, for the TextGrid as it stands. */

import { TableCollector } from "../../files/table.js";
import { UNIT_COLUMNS } from "../../tables/mark-table.js";
import { requireLabelColumns, unitTable } from "../../tables/unit-table.js";
import { findAllMarks } from "./marks.js";
import { readObject, tableText } from "./objects.js";
import type { Job, Reply } from "./request.js";
import { rescoreWithCorrections } from "./rescore.js";
import { sourceOf } from "./source.js";

export async function toTable(job: Job): Promise<Reply> {
  const { request } = job;
  const source = await sourceOf(job);
  const found = source.document ? findAllMarks(source.document, request).reverse() : [];
  const column = request.field("columns")?.split(/\s*,\s*/);
  const table = new TableCollector(UNIT_COLUMNS);
  for (const marks of found.length > 0 ? found : [undefined]) {
    const { detector, detection } = await rescoreWithCorrections(source, request, marks);
    table.add(unitTable(request.text("name"), detection, { ...detector.options, column }));
  }
  requireLabelColumns(table, { column });
  const notes = found.length > 0 ? found.flatMap(({ note }) => note ?? []) : [NO_MARKS];
  return { status: "done", detail: notes.join("\n"), script: await readObject(job, tableText(table)) };
}

const NO_MARKS = "There is no prominence tier, so the Table holds a fresh detection.";
