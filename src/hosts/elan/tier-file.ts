/** The files in which ELAN and a recognizer exchange tiers. */
import { milliseconds } from "../../annotation/formats/eaf/annotations.js";
import { independent } from "../../annotation/formats/eaf/placement.js";
import { element } from "../../annotation/formats/eaf/xml.js";
import type { NewTier } from "../../annotation/model.js";
import { durationOf, type Interval } from "../../common/span.js";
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
  const hasTimes = spans.every((span) => Number.isFinite(durationOf(span)));
  return hasTimes ? spans.sort((a, b) => a.start - b.start) : undefined;
}

/** To ELAN, a time with a dot is seconds and one without is milliseconds. */
function secondsOf(time: string): number {
  return time.includes(".") ? Number(time) : Number(time) / 1000;
}

/** Times are whole milliseconds, since ELAN rounds seconds wrongly. What ends before its clock starts is left out. */
export function tierFileText(tiers: readonly NewTier[]): string {
  const elements = tiers.map(independent).map(({ name, intervals }) => {
    const spans = intervals.map(({ start, end, label }) =>
      element("span", { start: milliseconds(start), end: milliseconds(end) }, [element("v", {}, label)]),
    );
    // A space would separate two names.
    return element("TIER", { columns: name.replace(/\s+/g, "") }, spans);
  });
  return xmlFile(elements.length === 1 ? elements[0] : element("TIERS", {}, elements));
}
