/** Fits text into a figure. */
import type { UnitData } from "../page-data.js";
import { svg } from "./dom.js";
import { GUTTER, type Line, type Row } from "./layout.js";

const FONT_SIZE = 14;
const MIN_FONT_SIZE = 10.5;
/** How far a label may reach past its box. */
const MAX_OVERHANG = 60;
const FAMILY = getComputedStyle(document.body).fontFamily;
const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

/** A label too wide for its box shrinks, then moves above or below its neighbours' labels, and only then is cut. */
export function drawLabels(units: readonly UnitData[], line: Line, row: Row): SVGElement {
  const lanes = [-12, 12].map((shift) => ({ shift, freeFrom: GUTTER - MAX_OVERHANG }));
  const group = svg("g", { class: "labels" });
  for (const unit of units.filter(({ label }) => label)) {
    const weight = unit.level > 0 ? 700 : 400;
    const room = line.x(unit.end) - line.x(unit.start) - 4;
    const x = (line.x(unit.start) + line.x(unit.end)) / 2;
    const fittingSize = Math.min(FONT_SIZE, (FONT_SIZE * room) / widthOf(unit.label, FONT_SIZE, weight));
    let y = row.top + row.height / 2;
    let text = unit.label;
    if (fittingSize < MIN_FONT_SIZE) {
      const lane = lanes[0].freeFrom <= lanes[1].freeFrom ? lanes[0] : lanes[1];
      text = shortened(text, Math.min(room + MAX_OVERHANG, 2 * (x - lane.freeFrom)), MIN_FONT_SIZE, weight);
      lane.freeFrom = x + widthOf(text, MIN_FONT_SIZE, weight) / 2 + 3;
      y += lane.shift;
    }
    const size = Math.max(MIN_FONT_SIZE, fittingSize).toFixed(1);
    group.append(svg("text", { x, y, "font-size": size, "font-weight": weight }, text));
  }
  return group;
}

export function shortened(text: string, room: number, size: number, weight = 400): string {
  const width = widthOf(text, size, weight);
  if (width <= room) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.max(0, Math.floor((letters.length * room) / width) - 1)).join("")}…`;
}

function widthOf(text: string, size: number, weight: number): number {
  ruler.font = `${weight} ${size}px ${FAMILY}`;
  return ruler.measureText(text).width;
}
