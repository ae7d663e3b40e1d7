/** The words of one line: shaded boxes, and the marks under and above them. */
import { LEVEL_LABELS } from "../../detection/outputs.js";
import type { UnitData } from "../page-data.js";
import { svg } from "./dom.js";
import type { Layout, Line, Row } from "./layout.js";
import { describe, isCorrected, isDoubtful } from "./wording.js";

/** The unit's whole column, which is also its button. `differences` has one entry for each reference. */
export function drawUnit(
  unit: UnitData,
  differences: readonly boolean[],
  references: readonly string[],
  line: Line,
  { rows }: Layout,
): SVGGElement {
  const x = line.x(unit.start);
  const width = line.x(unit.end) - x;
  const cell = ({ top, height }: Row) => ({ x, width, y: top, height });
  const centred = (row: Row, text: string) =>
    text && svg("text", { class: "mark", x: x + width / 2, y: row.top + row.height / 2 }, text);
  const column = cell({ top: rows.sound.top, height: rows.phrases.top - rows.sound.top });
  const description = describe(
    unit,
    references.filter((_, i) => differences[i]),
  );
  return svg(
    "g",
    { class: unit.level > 0 ? "unit prominent" : "unit", role: "button", tabindex: -1, "aria-label": description },
    svg("rect", { class: "column", ...column }),
    svg("rect", { class: "box", style: `--shade: ${unit.shade}`, ...cell(rows.units) }),
    svg(
      "rect",
      { class: isCorrected(unit) ? "flip corrected" : "flip", ...cell(rows.marks) },
      svg("title", {}, "Click to flip the label"),
    ),
    centred(rows.marks, markOf(unit)),
    ...rows.references.flatMap((row, i) => [
      differences[i] && svg("rect", { class: "differs", ...cell(row) }),
      centred(row, LEVEL_LABELS[unit.references[i] ?? 0] + (differences[i] ? "≠" : "")),
    ]),
    // Inside the column, or the next one would cover it.
    svg("rect", { class: "outline", ...column, x: x + 1, width: Math.max(1, width - 2) }),
  );
}

/** A star alone would read as an accent, as in ToBI. */
function markOf(unit: UnitData): string {
  const mark = LEVEL_LABELS[unit.level];
  return isCorrected(unit) ? `${mark || "0"}*` : mark + (isDoubtful(unit) ? "?" : "");
}

/** A small triangle that hangs over each prominent unit's accent. */
export function drawAccents(units: readonly UnitData[], line: Line, { top }: Row): SVGElement {
  const times = units.flatMap(({ level, accent }) => (level > 0 && accent !== undefined ? [accent] : []));
  return svg(
    "g",
    {},
    ...times.map((time) => svg("path", { class: "accent", d: `M${line.x(time) - 4},${top}h8l-4,7z` })),
  );
}

export function drawPhraseEnds(units: readonly UnitData[], line: Line, { top, height }: Row): SVGElement {
  const ends = units.filter(({ endsPhrase }) => endsPhrase).map(({ end }) => line.x(end));
  return svg(
    "g",
    {},
    ...ends.map((x) => svg("path", { class: "phrase-end", d: `M${x - 6},${top + 3}h5v${height - 6}h-5` })),
  );
}
