/** ELAN tells a recognizer neither the media's offset nor the document's path, but the document is often at hand. */
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { annotationFormatOf, readAnnotation, readMediaLinks } from "../../annotation/document.js";
import { sameIntervals } from "../../annotation/units.js";
import { fileNameOf } from "../../files/links.js";
import { readUserFile } from "../../files/read.js";
import type { Call } from "./call.js";

/** In seconds: the offset on which the EAFs beside the recording agree, of those that hold the chosen tier. */
export async function savedOffset(call: Call): Promise<number> {
  const folder = dirname(call.audioPath);
  const offsets = new Set<number>();
  for (const name of readdirSync(folder).filter((name) => annotationFormatOf(name) === "eaf")) {
    // A file that cannot be read is not the open one.
    const offset = await offsetIn(join(folder, name), call).catch(() => undefined);
    if (offset !== undefined) offsets.add(offset);
  }
  return offsets.size === 1 ? [...offsets][0] : 0;
}

async function offsetIn(path: string, { audioPath, document }: Call): Promise<number | undefined> {
  const bytes = readUserFile(path);
  const link = (await readMediaLinks(bytes)).find((link) => fileNameOf(link) === basename(audioPath));
  if (!link || !document) return link?.timeOrigin;
  // Several documents may each cover a part of one long recording.
  const [first] = document.tiers[0].annotations;
  const { tiers } = await readAnnotation(bytes, "eaf");
  const holdsTier = tiers.some(({ annotations }) => annotations.some((other) => sameIntervals([first], [other])));
  return holdsTier ? link.timeOrigin : undefined;
}
