/** Praat TextGrids, in every form that Praat reads. */
import { InputError } from "../../../common/errors.js";
import { fileTooLarge, MAX_ANNOTATION_BYTES } from "../../limits.js";
import type { FileFormat } from "../../model.js";
import { sameIntervals } from "../../units.js";
import { extendTextGrid } from "./extend.js";
import { textGridText, tiled } from "./print.js";
import { readTextGrid, type TextGrid } from "./read.js";

export const format: FileFormat<TextGrid> = {
  async read(bytes) {
    const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return { ...readTextGrid(gzipped ? await unpack(bytes) : bytes), gzipped };
  },

  isUpToDate: (grid, existing, tier) => sameIntervals(existing.annotations, tiled(tier.intervals, grid)),

  async extend(grid, changes) {
    const bytes = extendTextGrid(grid, changes);
    return grid.gzipped ? (await import("node:zlib")).gzipSync(bytes) : bytes;
  },

  create(document) {
    const tiers = document.tiers.map((tier) =>
      tier.kind === "point" ? tier : { ...tier, annotations: tiled(tier.annotations, document) },
    );
    return Buffer.from(textGridText(tiers, document));
  },
};

async function unpack(bytes: Uint8Array): Promise<Uint8Array> {
  const { gunzipSync } = await import("node:zlib");
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_ANNOTATION_BYTES });
  } catch (error) {
    if (error instanceof RangeError) throw fileTooLarge();
    throw new InputError("The compressed file is damaged. Save or copy it again.", { cause: error });
  }
}
