/** Adds or replaces tiers by editing the file's own bytes. Of those already there, only the tier count changes. */
import { firstIndexWhere, type Span } from "../../../common/span.js";
import { type Edit, editBytes, editText, insertion, lineEndOf } from "../../edits.js";
import type { NewTier, Tier, TierChange, Writer } from "../../model.js";
import { alignedWithWords } from "../../units.js";
import { integerBytes } from "../praat/binary.js";
import {
  blankTextGrid,
  chronologicalHeading,
  chronologicalItem,
  type TextLayout,
  tierBytes,
  tierOpening,
  tierText,
  tiled,
  valueEnding,
} from "./print.js";
import type { TextGrid } from "./read.js";

/** A tier and its index in the new file. */
interface PlacedTier {
  readonly tier: Tier;
  readonly index: number;
}

export const writer: Writer<TextGrid> = {
  blank: blankTextGrid,
  place: placedInTextGrid,
  async extend(grid, changes) {
    const bytes = edited(grid, changes);
    return grid.gzipped ? (await import("node:zlib")).gzipSync(bytes) : bytes;
  },
};

/** The tier as Praat can hold it: intervals that cover the domain, or points inside it at different times. */
export function placedInTextGrid(domain: Span, tier: NewTier): NewTier {
  if (tier.kind !== "point") return { ...tier, intervals: tiled(alignedWithWords(tier).intervals, domain) };
  const inside = tier.intervals.filter(({ start }) => start >= domain.start && start <= domain.end);
  return { ...tier, intervals: inside.filter(({ start }, i) => start !== inside[i - 1]?.start) };
}

function edited(grid: TextGrid, changes: readonly TierChange[]): Uint8Array {
  let count = grid.tiers.length;
  const placed = changes.map(
    ({ tier: { name, kind = "interval", intervals }, replaces }): PlacedTier => ({
      tier: { name, kind, annotations: intervals },
      index: replaces ? grid.tiers.indexOf(replaces) : count++,
    }),
  );
  const { file, countPlace } = grid;
  if (file.form === "binary") {
    return editBytes(file.bytes, [{ ...countPlace, insert: integerBytes(count) }, ...binaryEdits(grid, placed)]);
  }
  const edits = (file.form === "text" ? textEdits : chronologicalEdits)(grid, file.text, placed);
  return editText(file, [{ ...countPlace, insert: `${count}` }, ...edits]);
}

function endOfTiers({ tierPlaces, countPlace }: TextGrid): number {
  return (tierPlaces.at(-1) ?? countPlace).to;
}

/** The offset after any spaces and comment that follow a value on its line. */
function afterRemark(text: string, offset: number): number {
  const remark = /[ \t]*(?:![^\r\n]*)?(?=[\r\n]|$)/y;
  remark.lastIndex = offset;
  return remark.test(text) ? remark.lastIndex : offset;
}

function binaryEdits(grid: TextGrid, placed: readonly PlacedTier[]): Edit<Uint8Array>[] {
  return placed.map(({ tier, index }) => ({
    ...insertion(endOfTiers(grid), tierBytes(tier, grid)),
    ...grid.tierPlaces[index],
  }));
}

function layoutOf(grid: TextGrid, text: string): TextLayout {
  const lineEnd = lineEndOf(text);
  const beginning = text.slice(0, grid.tierPlaces[0]?.from ?? grid.countPlace.to).slice(-1000);
  if (!/\bxmin ?=/.test(beginning)) return { lineEnd };
  return { lineEnd, indent: /^([ \t]*)item ?\[\d/m.exec(beginning)?.[1] ?? "    " };
}

function textEdits(grid: TextGrid, text: string, placed: readonly PlacedTier[]): Edit[] {
  const layout = layoutOf(grid, text);
  // Values that the counts leave out must stay behind the new tier, or Praat would take them for it.
  const end = afterRemark(text, grid.hasSurplus ? endOfTiers(grid) : text.trimEnd().length);
  return placed.map(({ tier, index }) => {
    const insert = tierText(tier, grid, layout);
    const place = grid.tierPlaces[index];
    return place ? { ...place, insert } : insertion(end, tierOpening(index + 1, layout) + insert + valueEnding(layout));
  });
}

function chronologicalEdits(grid: TextGrid, text: string, placed: readonly PlacedTier[]): Edit[] {
  const layout = { lineEnd: lineEndOf(text) };
  const endOfHeadings = afterRemark(text, endOfTiers(grid));
  const headings = placed.map(({ tier, index }): Edit => {
    const insert = chronologicalHeading(tier, grid, layout);
    const place = grid.tierPlaces[index];
    return place ? { ...place, insert } : insertion(endOfHeadings, layout.lineEnd + insert);
  });
  const indices = new Set(placed.map(({ index }) => index));
  const removals = grid.itemPlaces
    .filter((item) => indices.has(item.tier))
    .map(({ from, to }): Edit => ({ from: afterRemark(text, from), to: afterRemark(text, to), insert: "" }));
  const additions = placed
    .flatMap(({ tier, index }) => tier.annotations.map((interval) => ({ interval, index, kind: tier.kind })))
    .sort((a, b) => a.interval.start - b.interval.start)
    .map(({ interval, index, kind }) => {
      const before = grid.itemPlaces[firstIndexWhere(grid.itemPlaces, (item) => item.start > interval.start) - 1];
      const offset = before ? afterRemark(text, before.to) : endOfHeadings;
      return insertion(offset, chronologicalItem(index + 1, kind, interval, layout));
    });
  return [...headings, ...removals, ...additions];
}
