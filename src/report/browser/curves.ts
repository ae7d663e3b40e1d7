/** The panels above the words: waveform, pitch and surprisal, on scales that hold for the whole utterance. */
import { clamp, maximum, minimum } from "../../common/statistics.js";
import { CLIP_RATE } from "../dpcm.js";
import { svg } from "./dom.js";
import { GUTTER, type Line, type Row } from "./layout.js";
import type { Signals } from "./signals.js";

const PITCH_TICKS = [50, 75, 100, 150, 200, 300, 400, 600, 800];
const SURPRISAL_TICKS = [1, 2, 3, 5, 10, 15, 20, 30];
const PADDING = 6;

export function drawSound({ samples }: Signals, clipStart: number, line: Line, row: Row): SVGElement {
  const columns = Math.floor(line.x(line.end) - GUTTER);
  const sampleAt = (column: number) =>
    Math.round((line.start - clipStart + ((line.end - line.start) * column) / columns) * CLIP_RATE);
  const y = (sample: number) => (row.top + (row.height / 2) * (1 - sample)).toFixed(1);
  const upper: string[] = [];
  const lower: string[] = [];
  for (let column = 0; column < columns; column++) {
    const part = samples.subarray(sampleAt(column), sampleAt(column + 1));
    upper.push(`${GUTTER + column + 0.5},${y(maximum(part))}`);
    lower.push(`${GUTTER + column + 0.5},${y(minimum(part))}`);
  }
  return svg("polygon", { class: "sound", points: [...upper, ...lower.reverse()].join(" ") });
}

/** On a logarithmic scale of at least an octave, so that a level voice looks level. */
export function drawPitch(signals: Signals, line: Line, row: Row): SVGElement {
  const octaves = signals.pitch.filter((hertz) => hertz > 0).map(Math.log2);
  if (octaves.length === 0) return svg("g");
  const range = Math.max(1, maximum(octaves) - minimum(octaves));
  const lowest = (maximum(octaves) + minimum(octaves) - range) / 2;
  const y = (hertz: number) => heightIn(row, (Math.log2(hertz) - lowest) / range);
  const inRange = PITCH_TICKS.filter((hertz) => y(hertz) >= row.top + 4 && y(hertz) <= row.top + row.height - 4);
  const ticks = inRange.filter((_, index) => inRange.length <= 5 || index % 2 === 0);

  let path = "";
  let wasVoiced = false;
  for (const { x, value } of pointsOf(signals, signals.pitch, line)) {
    // The empty stroke makes a lone voiced frame show as a dot.
    if (value > 0) path += `${wasVoiced ? "L" : "M"}${x},${y(value).toFixed(1)}${wasVoiced ? "" : "h0"}`;
    wasVoiced = value > 0;
  }
  return svg(
    "g",
    {},
    ...ticks.map((hertz) => drawTick(hertz, y(hertz), line)),
    svg("path", { class: "pitch", d: path }),
  );
}

export function drawSurprisal(signals: Signals, line: Line, row: Row): SVGElement {
  const highest = Math.max(1, maximum(signals.surprisal));
  const floor = row.top + row.height;
  const y = (value: number) => floor - ((row.height - PADDING) * value) / highest;
  const points = pointsOf(signals, signals.surprisal, line);
  if (points.length === 0) return svg("g");
  const tick = SURPRISAL_TICKS.findLast((value) => value <= highest) ?? 1;
  const outline = points.map(({ x, value }) => `${x},${y(value).toFixed(1)}`).join(" ");
  const area = `${points[0].x},${floor} ${outline} ${points[points.length - 1].x},${floor}`;
  return svg(
    "g",
    {},
    drawTick(tick, y(tick), line),
    svg("polygon", { class: "surprisal-area", points: area }),
    svg("polyline", { class: "surprisal", points: outline }),
  );
}

function heightIn(row: Row, share: number): number {
  return row.top + PADDING + (row.height - 2 * PADDING) * (1 - share);
}

function drawTick(value: number, y: number, line: Line): SVGElement {
  return svg(
    "g",
    {},
    svg("line", { class: "grid", x1: GUTTER, x2: line.x(line.end), y1: y, y2: y }),
    svg("text", { class: "tick end", x: GUTTER - 5, y }, String(value)),
  );
}

function pointsOf({ start, step }: Signals, curve: Float32Array, line: Line): { x: string; value: number }[] {
  const frameAt = (time: number) => clamp(Math.ceil((time - start) / step - 1e-4), 0, curve.length);
  const from = frameAt(line.start);
  return Array.from(curve.subarray(from, frameAt(line.end)), (value, index) => ({
    x: line.x(start + (from + index) * step).toFixed(1),
    value,
  }));
}
