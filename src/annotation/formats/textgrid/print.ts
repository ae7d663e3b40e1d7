/** Tiers in each of Praat's layouts. Numbers print as the shortest text that reads back the same, as in Praat. */
import type { Interval, Span } from "../../../common/span.js";
import type { Tier } from "../../model.js";
import { classNameBytes, integerBytes, realBytes, stringBytes } from "../praat/binary.js";

export interface TextLayout {
  readonly lineEnd: string;
  /** One level of indentation; undefined in the short layout, which has no keys either. */
  readonly indent?: string;
}

const CLASSES = { interval: "IntervalTier", point: "TextTier" };
const ITEMS_AT_ONCE = 2000;

/** Intervals of positive length that cover the domain: gaps are filled, and an overlap goes to the later one. */
export function tiled(intervals: readonly Interval[], domain: Span): Interval[] {
  const tiles: Interval[] = [];
  let reached = domain.start;
  const extendTo = (time: number, label: string) => {
    const end = Math.min(time, domain.end);
    if (end <= reached) return;
    tiles.push({ start: reached, end, label });
    reached = end;
  };
  const lasting = intervals.filter(({ start, end }) => end > start);
  lasting.forEach(({ start, end, label }, i) => {
    extendTo(start, "");
    extendTo(Math.min(end, lasting[i + 1]?.start ?? end), label);
  });
  extendTo(domain.end, "");
  return tiles.length > 0 ? tiles : [{ start: domain.start, end: domain.end, label: "" }];
}

function quoted(text: string, { lineEnd }: TextLayout): string {
  return `"${text.replaceAll('"', '""').replace(/\r\n?|\n/g, lineEnd)}"`;
}

/** What stands between the line before a tier and its class. */
export function tierOpening(position: number, { lineEnd, indent }: TextLayout): string {
  return indent === undefined ? lineEnd : `${lineEnd}${indent}item [${position}]:${lineEnd}${indent.repeat(2)}class = `;
}

/** What ends the line of a value. */
export function valueEnding({ indent }: TextLayout): string {
  return indent === undefined ? "" : " ";
}

/** A tier from its class to its last value. */
export function tierText({ name, kind, annotations }: Tier, domain: Span, layout: TextLayout): string {
  const { lineEnd, indent } = layout;
  const items = kind === "point" ? "points" : "intervals";
  const newLine = (depth: number) => lineEnd + (indent ?? "").repeat(depth);
  const lead = (depth: number, key: string) => (indent === undefined ? lineEnd : ` ${newLine(depth)}${key}`);
  const [toItem, toEnd] = [lead(2, `${items} [`), lead(3, "xmax = ")];
  const toStart = `]:${newLine(3)}${kind === "point" ? "number" : "xmin"} = `;
  const toLabel = lead(3, kind === "point" ? "mark = " : "text = ");
  const parts = [
    `"${CLASSES[kind]}"`,
    lead(2, "name = ") + quoted(name, layout),
    lead(2, "xmin = ") + domain.start,
    lead(2, "xmax = ") + domain.end,
    lead(2, `${items}: size = `) + annotations.length,
  ];
  const itemText = ({ start, end, label }: Interval, number: number) => {
    const times =
      (indent === undefined ? lineEnd : toItem + number + toStart) + start + (kind === "interval" ? toEnd + end : "");
    return times + toLabel + (label === "" ? '""' : quoted(label, layout));
  };
  // Joining leaves one flat string, so the many small ones need not last until the end.
  for (let first = 0; first < annotations.length; first += ITEMS_AT_ONCE) {
    const some = annotations.slice(first, first + ITEMS_AT_ONCE);
    parts.push(some.map((item, i) => itemText(item, first + i + 1)).join(""));
  }
  return parts.join("");
}

/** A file in the long layout, without tiers. */
export function blankTextGrid({ start, end }: Span): Uint8Array {
  const values = `xmin = ${start} \nxmax = ${end} \ntiers? <exists> \nsize = 0 \nitem []: `;
  return Buffer.from(`File type = "ooTextFile"\nObject class = "TextGrid"\n\n${values}\n`);
}

export function chronologicalHeading({ name, kind }: Tier, domain: Span, layout: TextLayout): string {
  return `"${CLASSES[kind]}" ${quoted(name, layout)} ${domain.start} ${domain.end}`;
}

export function chronologicalItem(position: number, kind: Tier["kind"], item: Interval, layout: TextLayout): string {
  const { lineEnd } = layout;
  return `${lineEnd}${position} ${timesOf(item, kind).join(" ")}${lineEnd}   ${quoted(item.label, layout)}`;
}

export function tierBytes({ name, kind, annotations }: Tier, domain: Span): Uint8Array {
  return Buffer.concat([
    classNameBytes(CLASSES[kind]),
    stringBytes(name),
    realBytes(domain.start),
    realBytes(domain.end),
    integerBytes(annotations.length),
    ...annotations.flatMap((item) => [...timesOf(item, kind).map(realBytes), stringBytes(item.label)]),
  ]);
}

function timesOf({ start, end }: Span, kind: Tier["kind"]): number[] {
  return kind === "point" ? [start] : [start, end];
}
