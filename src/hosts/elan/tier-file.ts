/** The files in which ELAN and a recognizer exchange tiers. */
import { element } from "../../annotation/eaf/xml.js";
import type { NewTier } from "../../annotation/model.js";
import type { Interval } from "../../common/span.js";
import { xmlFile } from "./xml-file.js";

const SPAN_START = /^[ \t]*<span start="(-?[\d.]+)" end="(-?[\d.]+)">/m;

/**
 * The spans of a tier file in time order, or undefined when the text is not one. ELAN does not escape labels, so `<p:>`
 * or `R&D` would stop an XML parser; what holds is that each span begins a line.
 */
export function readTierFile(text: string): Interval[] | undefined {
  const [head, ...parts] = text.split(SPAN_START);
  if (!head.includes("<TIER")) return undefined;
  const spans: Interval[] = [];
  for (let i = 0; i < parts.length; i += 3) {
    const [start, end, rest] = parts.slice(i, i + 3);
    const label = rest.slice(rest.indexOf("<v>") + "<v>".length, Math.max(0, rest.lastIndexOf("</v>")));
    spans.push({ start: secondsOf(start), end: secondsOf(end), label });
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** To ELAN, a time with a dot is seconds and one without is milliseconds. */
function secondsOf(time: string): number {
  return time.includes(".") ? Number(time) : Number(time) / 1000;
}

/** Tiers that share their intervals, as columns. Times are whole milliseconds: ELAN rounds seconds wrongly. */
export function tierFileText(tiers: readonly NewTier[]): string {
  const spans = tiers[0].intervals.map(({ start, end }, index) => {
    const values = tiers.map(({ intervals }) => element("v", {}, intervals[index].label));
    return element("span", { start: Math.round(1000 * start), end: Math.round(1000 * end) }, values);
  });
  return xmlFile(element("TIER", { columns: tiers.map(({ name }) => name).join(" ") }, spans));
}
