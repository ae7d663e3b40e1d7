/** Colours and the symbols that the panels and the legend share. */
import type { Level } from "../../../common/span.js";
import { call, type Script } from "../script.js";

const RED = "{0.75,0.15,0.1}";
const GREY = "{0.4,0.4,0.4}";
export const BLUE = "{0.1,0.3,0.65}";
export const LIGHT_GREY = "{0.8,0.8,0.8}";
export const CURVE_PEN = pen("Black", 1.5);

export function pen(colour: string, lineWidth: number): Script {
  return [call("Colour", colour), call("Line width", lineWidth)];
}

export function segment(x1: number, y1: number, x2: number, y2: number): string {
  return call("Draw line", x1, y1, x2, y2);
}

/** The background of a prominent unit. */
export function shade(level: Level, left: number, right: number, low: number, high: number): Script {
  return level ? [call("Paint rectangle", level === 2 ? "{1,0.9,0.84}" : "{1,0.96,0.92}", left, right, low, high)] : [];
}

/** The thick line of a prominent unit, half as thick for a weak one. */
export function markBar(level: Level, left: number, right: number, top: number, thickness: number): Script {
  return level ? [call("Paint rectangle", RED, left, right, top - (thickness * level) / 2, top)] : [];
}

export function bar(left: number, right: number, low: number, high: number): Script {
  const box = [left, right, low, high];
  return [call("Paint rectangle", LIGHT_GREY, ...box), ...pen(GREY, 0.6), call("Draw rectangle", ...box)];
}

export function dashed(left: number, right: number, level: number): Script {
  return [...pen(GREY, 1), "Dashed line", segment(left, level, right, level), "Solid line"];
}

/** A label without Praat's styles, in which % # ^ and _ would vanish. Trigraphs such as \ae still give their symbol. */
export function plain(label: string): string {
  return label.replace(/\\..|[%#^_]/g, (match) => (match.length === 1 ? `\\${match} ` : match));
}
