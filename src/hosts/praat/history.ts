/**
 * How each prominence tier was made, which a TextGrid cannot hold. Later commands analyse the recording in the same way,
 * and can tell a corrected tier from an untouched one.
 */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import type { Tier } from "../../annotation/model.js";
import type { Span } from "../../common/span.js";
import type { DetectOptions } from "../../detection/options.js";
import type { PitchContour } from "../../detection/types.js";
import { writeUserFile } from "../../files/write.js";
import type { Request } from "./request.js";

const FOLDER = "3pro-detections";
const MOST_KEPT = 200;

export interface Origin {
  readonly options: DetectOptions;
  /** The user's own. */
  readonly pitch?: PitchContour;
  /** A digest of the marks as they were written. */
  readonly marks: string;
}

export async function remember(request: Request, grid: Span, tier: Tier, options: DetectOptions, pitch?: PitchContour) {
  const origin: Origin = {
    // A tier's number means another tier once one is added or removed.
    options: { ...options, tier: undefined },
    pitch: pitch && { ...pitch, times: Array.from(pitch.times), frequencies: Array.from(pitch.frequencies) },
    marks: digestOfMarks(tier),
  };
  try {
    await writeUserFile({ path: pathOf(request, grid, tier), replace: true }, JSON.stringify(origin));
    forgetOldest(join(request.text("preferences"), FOLDER));
  } catch {
    // On a cluster the preferences folder may be read-only, and the detection is still good.
  }
}

/** Undefined for a tier that was made elsewhere, or long ago. */
export function originOf(request: Request, grid: Span, tier: Tier): Origin | undefined {
  try {
    return JSON.parse(readFileSync(pathOf(request, grid, tier), "utf8"));
  } catch {
    return undefined;
  }
}

export function isUntouched(tier: Tier, origin: Origin | undefined): boolean {
  return origin?.marks === digestOfMarks(tier);
}

/** Unlike an object's id, its name and length outlast Praat's session. */
function pathOf(request: Request, { start, end }: Span, { name }: Tier): string {
  return join(request.text("preferences"), FOLDER, `${digestOf([request.text("name"), start, end, name])}.json`);
}

function digestOfMarks({ annotations }: Tier): string {
  return digestOf(annotations.flatMap(({ start, end, label }) => (label ? [start, end, label] : [])));
}

function digestOf(values: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 32);
}

function forgetOldest(folder: string): void {
  const paths = readdirSync(folder).map((name) => join(folder, name));
  const newestFirst = paths.map((path) => ({ path, time: statSync(path).mtimeMs })).sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(MOST_KEPT)) unlinkSync(path);
}
