/** Reads a TextGrid as Praat does, and remembers where its parts lie in the file. */

import { InputError } from "../../../common/errors.js";
import type { Span } from "../../../common/span.js";
import { garbledWordIn } from "../../encoding.js";
import { checkAnnotationCount, checkTierCount, fileTooLarge, MAX_ANNOTATION_BYTES } from "../../limits.js";
import type { Annotation, AnnotationDocument, Tier } from "../../model.js";
import { openPraatFile, type PraatFile, wrongClass } from "../praat/open.js";
import type { ValueReader } from "../praat/value-reader.js";

interface Place {
  readonly from: number;
  readonly to: number;
}

/** An item of a chronological file. Its place begins where the item before it ends. */
interface ItemPlace extends Place {
  readonly tier: number;
  readonly start: number;
}

export interface TextGrid extends AnnotationDocument {
  readonly file: PraatFile;
  readonly gzipped: boolean;
  readonly countPlace: Place;
  /** From each tier's class to its last item; in a chronological file, to the end of its heading. */
  readonly tierPlaces: readonly Place[];
  readonly itemPlaces: readonly ItemPlace[];
  /** Whether values follow that the counts leave out. */
  readonly hasSurplus: boolean;
}

interface TierDraft extends Span, Pick<Tier, "name" | "kind"> {
  readonly items: Annotation[];
  readonly from: number;
  to: number;
}

export async function read(bytes: Uint8Array): Promise<TextGrid> {
  const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const file = openPraatFile(gzipped ? await unpack(bytes) : bytes, "TextGrid");
  if (file.className !== "TextGrid") throw wrongClass(file, "TextGrid");
  const { reader } = file;
  const isChronological = file.form === "chronological";
  const domain = readSpan(reader, "the TextGrid");
  if (!isChronological && !reader.exists()) {
    throw reader.fault("the tiers are marked as absent, which Praat cannot read. Make the TextGrid again.");
  }
  const count = reader.integer();
  const countPlace = { from: reader.from, to: reader.to };
  checkTierCount(count);

  const drafts: TierDraft[] = [];
  let total = 0;
  while (drafts.length < count) {
    const draft = readHeading(reader);
    const size = isChronological ? 0 : Math.max(0, reader.integer());
    total += size;
    checkAnnotationCount(total);
    while (draft.items.length < size) readItem(reader, draft);
    draft.to = reader.to;
    drafts.push(draft);
  }
  const itemPlaces = isChronological ? readChronologicalItems(reader, drafts) : [];
  const hasSurplus = reader.hasMore();
  return {
    format: "textgrid",
    ...domain,
    tiers: drafts.map((draft) => finishTier(draft, hasSurplus && draft === drafts.at(-1))),
    media: [],
    garbledWord: file.form === "binary" ? undefined : garbledWordIn(file),
    file,
    gzipped,
    countPlace,
    tierPlaces: drafts.map(({ from, to }) => ({ from, to })),
    itemPlaces,
    hasSurplus,
  };
}

async function unpack(bytes: Uint8Array): Promise<Uint8Array> {
  const { gunzipSync } = await import("node:zlib");
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_ANNOTATION_BYTES });
  } catch (error) {
    if (error instanceof RangeError) throw fileTooLarge();
    throw new InputError("The compressed file is damaged. Save or copy it again.", { cause: error });
  }
}

function readSpan(reader: ValueReader, what: string): Span {
  const start = reader.real();
  const end = reader.real();
  if (end < start) throw reader.fault(`${what} ends at ${end} s, before its start at ${start} s. Correct the times.`);
  return { start, end };
}

function readHeading(reader: ValueReader): TierDraft {
  const className = reader.className();
  const { from } = reader;
  if (className !== "IntervalTier" && className !== "TextTier") {
    throw reader.fault(`"${className.slice(0, 40)}" is no kind of tier. Write "IntervalTier" or "TextTier".`);
  }
  const kind = className === "TextTier" ? "point" : "interval";
  return { kind, name: reader.string(), ...readSpan(reader, "a tier"), items: [], from, to: reader.to };
}

function readItem(reader: ValueReader, tier: TierDraft): Annotation {
  const start = reader.real();
  const end = tier.kind === "point" ? start : reader.real();
  if (end < start) {
    throw reader.fault(`an interval ends at ${end} s, before its start at ${start} s. Correct the times.`);
  }
  const item = { start, end, label: reader.string() };
  tier.items.push(item);
  return item;
}

function readChronologicalItems(reader: ValueReader, tiers: readonly TierDraft[]): ItemPlace[] {
  const places: ItemPlace[] = [];
  while (reader.hasMore()) {
    const from = reader.to;
    const tier = reader.integer() - 1;
    if (!tiers[tier]) throw reader.fault(`there is no tier ${tier + 1}. Correct the tier number.`);
    places.push({ tier, from, start: readItem(reader, tiers[tier]).start, to: reader.to });
    checkAnnotationCount(places.length);
  }
  return places;
}

/** Praat sorts the items, keeps only the first of those that start together, and allows no empty interval tier. */
function finishTier({ name, kind, start, end, items }: TierDraft, hasSurplus: boolean): Tier {
  const annotations: Annotation[] = [];
  const notes: string[] = [];
  let hidden: Annotation | undefined;
  for (const item of items.sort((a, b) => a.start - b.start)) {
    if (item.start !== annotations.at(-1)?.start) annotations.push(item);
    else if (item.label.trim()) hidden ??= item;
  }
  if (kind === "interval" && items.length === 0) annotations.push({ start, end, label: "" });
  if (hidden) {
    notes.push(
      `Tier "${name}" has items that start together, first at ${hidden.start} s. As in Praat, only the first is read.`,
    );
  }
  if (hasSurplus) {
    notes.push(`The file goes on after the items that tier "${name}" counts. As in Praat, the rest is not read.`);
  }
  return { name, kind, annotations, notes };
}
