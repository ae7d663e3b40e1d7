/** The words of one line: shaded boxes, their labels, and the marks under them. */
import type { UnitData } from "../page-data.js";
import { svg } from "./dom.js";
import { GUTTER, type Layout, type Line, type Row } from "./layout.js";
import { describe, isDoubtful, MARKS } from "./wording.js";

const FONT_SIZE = 14;
const MIN_FONT_SIZE = 10.5;
/** How far a label may reach past its box. */
const MAX_OVERHANG = 60;
const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

/** Light enough throughout for black text, and steadily darker, so that it survives grey print. */
export function colourOf(shade: number): string {
  return `hsl(${44 - 14 * shade} 95% ${100 - 40 * shade}%)`;
}

/** The unit's whole column, which is also its button. */
export function drawUnit(unit: UnitData, line: Line, { rows }: Layout): SVGGElement {
  const x = line.x(unit.start);
  const width = line.x(unit.end) - x;
  const box = (from: Row, to: Row) => ({ x, width, y: from.top, height: to.top + to.height - from.top });
  const centred = (row: Row, text: string) =>
    text && svg("text", { class: "mark", x: x + width / 2, y: row.top + row.height / 2 }, text);
  const column = box(rows.sound, rows.reference);
  return svg(
    "g",
    { class: unit.level > 0 ? "unit prominent" : "unit", role: "button", tabindex: -1, "aria-label": describe(unit) },
    svg("rect", { class: "column", ...column }),
    svg("rect", { class: "box", fill: colourOf(unit.shade), ...box(rows.units, rows.units) }),
    unit.differs && svg("rect", { class: "differs", ...box(rows.marks, rows.reference) }),
    centred(rows.marks, MARKS[unit.level] + (isDoubtful(unit) ? "?" : "")),
    centred(rows.reference, MARKS[unit.reference ?? 0] + (unit.differs ? "≠" : "")),
    // Inside the column, or the next one would cover it.
    svg("rect", { class: "outline", ...column, x: x + 1, width: Math.max(1, width - 2) }),
  );
}

/** A label too wide for its box shrinks, then moves above or below its neighbours' labels, and only then is cut. */
export function drawLabels(units: readonly UnitData[], line: Line, row: Row): SVGElement {
  const family = getComputedStyle(document.body).fontFamily;
  const lanes = [-12, 12].map((shift) => ({ shift, freeFrom: GUTTER - MAX_OVERHANG }));
  const group = svg("g", { class: "labels" });
  for (const unit of units.filter(({ label }) => label)) {
    const weight = unit.level > 0 ? 700 : 400;
    const room = line.x(unit.end) - line.x(unit.start) - 4;
    const x = (line.x(unit.start) + line.x(unit.end)) / 2;
    ruler.font = `${weight} ${FONT_SIZE}px ${family}`;
    const fittingSize = Math.min(FONT_SIZE, (FONT_SIZE * room) / ruler.measureText(unit.label).width);
    let y = row.top + row.height / 2;
    let text = unit.label;
    if (fittingSize < MIN_FONT_SIZE) {
      const lane = lanes[0].freeFrom <= lanes[1].freeFrom ? lanes[0] : lanes[1];
      ruler.font = `${weight} ${MIN_FONT_SIZE}px ${family}`;
      text = shortened(text, Math.min(room + MAX_OVERHANG, 2 * (x - lane.freeFrom)));
      lane.freeFrom = x + ruler.measureText(text).width / 2 + 3;
      y += lane.shift;
    }
    const size = Math.max(MIN_FONT_SIZE, fittingSize).toFixed(1);
    group.append(svg("text", { x, y, "font-size": size, "font-weight": weight }, text));
  }
  return group;
}

function shortened(text: string, room: number): string {
  const width = ruler.measureText(text).width;
  if (width <= room) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.max(0, Math.floor((letters.length * room) / width) - 1)).join("")}…`;
}
