/** A small line chart of κ, as SVG text. */
import { multiplesOf, rounded, roundStep } from "../../common/rounding.js";
import { argMax, maximum, minimum } from "../../common/statistics.js";
import { escapeHtml } from "../html.js";

interface ChartPoint {
  /** Text makes the axis one of categories, whose points are not joined. */
  readonly x: number | string;
  readonly kappa: number;
  readonly range?: readonly [lowest: number, highest: number];
}

export interface Chart {
  readonly title: string;
  readonly xName: string;
  readonly series: readonly (readonly ChartPoint[])[];
  /** Level lines to compare with. */
  readonly references: readonly { readonly name: string; readonly kappa: number }[];
  /** The values that the κ axis must hold, so that neighbouring charts can share it. */
  readonly kappas: readonly number[];
}

type Scale<T> = (value: T) => number;

const [WIDTH, HEIGHT] = [430, 290];
const [LEFT, RIGHT, TOP, BOTTOM] = [48, WIDTH - 58, 28, HEIGHT - 44];
/** Okabe and Ito's palette for colour-blind readers. Each line has its own dashes too. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9"];
const DASHES = ["none", "7 3", "1 4", "9 3 1 3", "3 3", "14 4", "7 3 1 3 1 3", "1 3 1 7"];
/** Longer series are drawn without a dot on each point. */
const MAX_DOTS = 12;

/** The attributes that draw the series of that index. */
export function strokeOf(index: number): string {
  return `class="series" color="${COLOURS[index % COLOURS.length]}" stroke-dasharray="${DASHES[index % DASHES.length]}"`;
}

export function drawChart({ title, xName, series, references, kappas }: Chart): string {
  const points = series.flat();
  // How far below chance a poor setting falls is not worth half of the chart.
  const floor = maximum(kappas) > 0 ? 0 : -1;
  const yTicks = roundTicks(
    [...kappas, ...references.map(({ kappa }) => kappa)].map((kappa) => Math.max(floor, kappa)),
  );
  const y = linear(yTicks[0], yTicks[yTicks.length - 1], BOTTOM, TOP);
  const { x, ticks: xTicks } = horizontalAxis(points.map((point) => point.x));
  const best = points[argMax(points.map(({ kappa }) => kappa))];
  const description = `${title ? `${title}: ` : ""}kappa by ${xName}, at best ${best.kappa.toFixed(2)} for ${best.x}`;
  const slant = xTicks.length > 3 && typeof xTicks[0] === "string";
  const parts = [
    text("title", (LEFT + RIGHT) / 2, TOP - 14, title),
    text("axis", 8, (TOP + BOTTOM) / 2, "κ"),
    slant ? "" : text("axis", (LEFT + RIGHT) / 2, BOTTOM + 32, xName),
    ...yTicks.map((tick) => level("grid", y(tick)) + text("tick end", LEFT - 6, y(tick), tick.toFixed(2))),
    ...xTicks.map((tick) => drawTick(x(tick), String(tick), slant)),
    drawReferences(references, y),
    `<rect class="frame" x="${LEFT}" y="${TOP}" width="${RIGHT - LEFT}" height="${BOTTOM - TOP}"/>`,
    `<g style="clip-path: inset(0 0 ${HEIGHT - BOTTOM}px) view-box">`,
    ...series.map((line, index) => drawSeries(line, index, x, y)),
    `<circle class="best" cx="${x(best.x)}" cy="${y(best.kappa)}" r="5"/>`,
    text("best-value", x(best.x), y(best.kappa) - 13, best.kappa.toFixed(2)),
    "</g>",
  ];
  const size = `width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}"`;
  return `<svg ${size} role="img" aria-label="${escapeHtml(description)}">${parts.join("")}</svg>`;
}

function drawSeries(points: readonly ChartPoint[], index: number, x: Scale<number | string>, y: Scale<number>): string {
  const sorted = points.toSorted((a, b) => x(a.x) - x(b.x));
  const edge = (side: 0 | 1) => sorted.flatMap((point) => (point.range ? `${x(point.x)},${y(point.range[side])}` : []));
  const isJoined = typeof sorted[0]?.x === "number";
  const parts = [
    edge(0).length > 0 ? `<polygon points="${[...edge(0), ...edge(1).reverse()].join(" ")}"/>` : "",
    isJoined ? `<polyline points="${sorted.map((point) => `${x(point.x)},${y(point.kappa)}`).join(" ")}"/>` : "",
    ...(sorted.length > MAX_DOTS ? [] : sorted).map(
      (point) => `<circle cx="${x(point.x)}" cy="${y(point.kappa)}" r="3"/>`,
    ),
  ];
  return `<g ${strokeOf(index)}>${parts.join("")}</g>`;
}

function drawReferences(references: Chart["references"], y: Scale<number>): string {
  let free = -Infinity;
  const drawn = references
    .toSorted((a, b) => b.kappa - a.kappa)
    .map(({ name, kappa }) => {
      const labelY = Math.max(free, y(kappa));
      free = labelY + 12;
      return level("reference", y(kappa)) + text("tick start", RIGHT + 5, labelY, name);
    });
  return drawn.join("");
}

function drawTick(x: number, label: string, slant: boolean): string {
  const mark = `<line class="frame" x1="${x}" x2="${x}" y1="${BOTTOM}" y2="${BOTTOM + 4}"/>`;
  if (!slant) return mark + text("tick", x, BOTTOM + 14, label.replace(/^-/, "−"));
  return `${mark}<g transform="translate(${x} ${BOTTOM + 10}) rotate(-25)">${text("tick end", 0, 0, label)}</g>`;
}

function horizontalAxis(values: readonly (number | string)[]) {
  const distinct = [...new Set(values)];
  const numbers = distinct.filter((value) => typeof value === "number");
  if (numbers.length < 2) {
    const place = linear(-0.5, distinct.length - 0.5, LEFT, RIGHT);
    return { ticks: distinct, x: (value: number | string) => place(distinct.indexOf(value)) };
  }
  const [low, high] = [minimum(numbers), maximum(numbers)];
  const place = linear(low, high, LEFT + 10, RIGHT - 10);
  const isWhole = numbers.every(Number.isInteger);
  const ticks = roundTicks(numbers).filter(
    (tick) => tick >= low && tick <= high && (!isWhole || Number.isInteger(tick)),
  );
  return { ticks, x: (value: number | string) => place(Number(value)) };
}

/** A few round values that enclose the given ones. */
function roundTicks(values: readonly number[]): number[] {
  const [low, high] = [minimum(values), maximum(values)];
  const step = Math.max(0.01, roundStep(high - low || 0.01, 7));
  return multiplesOf(
    step,
    step * Math.floor(low / step),
    step * Math.max(Math.ceil(high / step), Math.floor(low / step) + 1),
  );
}

function linear(low: number, high: number, from: number, to: number): Scale<number> {
  return (value) => rounded(from + ((to - from) * (value - low)) / (high - low), 1);
}

function level(className: string, y: number): string {
  return `<line class="${className}" x1="${LEFT}" x2="${RIGHT}" y1="${y}" y2="${y}"/>`;
}

function text(className: string, x: number, y: number, content: string): string {
  return `<text class="${className}" x="${x}" y="${y}">${escapeHtml(content)}</text>`;
}
