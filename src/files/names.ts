/** What the names of files say: which belong together, and which are ours. */
import { basename, dirname, extname, isAbsolute, relative, resolve, sep } from "node:path";
import { annotationFormatOf } from "../annotation/document.js";
import type { AnnotationFormat } from "../annotation/model.js";
import { TRANSCRIPT_EXTENSIONS } from "../annotation/transcripts.js";
import { isAudioPath } from "../audio/extensions.js";

/** How far 3PRO has taken an annotation. A later stage stands in for the earlier ones. */
export const STAGE = { original: 0, aligned: 1, marked: 2 } as const;
export type Stage = (typeof STAGE)[keyof typeof STAGE];

/** What a result beside its input has before the extension, by its stage. */
export const INFIXES = ["", ".aligned", ".prominence"] as const;

/** Cites the results in an `--out-dir`, and marks the folder as ours. */
export const SETTINGS_FILE = "3pro-settings.json";

/** Notepad and browsers add this to a name. */
const ADDED_EXTENSION = /(?<=\.(?:textgrid|eaf))\.(?:txt|xml)$/i;

/** The format that a name states, as `talk.eaf` and `talk.TextGrid.txt` do. */
export function formatInName(path: string): AnnotationFormat | undefined {
  return annotationFormatOf(path.replace(ADDED_EXTENSION, ""));
}

export function stemOf(path: string): string {
  const name = basename(path).replace(ADDED_EXTENSION, "");
  return name.slice(0, name.length - extname(name).length);
}

/** Names match whatever their case, and however their accents are composed: macOS takes them apart. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** Lower for a format with more exact times; -1 for a name that no transcript has. */
export function transcriptRank(path: string): number {
  return formatInName(path) ? -1 : TRANSCRIPT_EXTENSIONS.indexOf(extname(path).toLowerCase());
}

export function stageOf(path: string): Stage {
  const stem = formatInName(path) ? stemOf(path).toLowerCase() : "";
  return INFIXES.findLastIndex((infix) => stem.endsWith(infix)) as Stage;
}

/** The name that the files of one recording share: `talk` for talk.wav, talk.wav.srt and talk.prominence.eaf. */
export function recordingNameOf(path: string): string {
  const stem = stemOf(path);
  if (isAudioPath(path)) return stem;
  // The result of a result has several infixes.
  const name = formatInName(path) ? stem.replace(/(?:\.aligned|\.prominence)+$/i, "") : stem;
  return isAudioPath(name) ? stemOf(name) : name;
}

/**
 * The names that remain when a suffix is taken off, the longest first: `talk` for talk-palign, talk_final and talk (1).
 * A bare number is no suffix, as talk_2 is another recording than talk.
 */
export function namesWithoutSuffix(name: string): string[] {
  return [...name.matchAll(/(?<=.)[-_. ]+(?=\p{L}|\(\d+\))/gu)].map(({ index }) => name.slice(0, index)).reverse();
}

/** The deepest folder that holds them all, as a whole path. */
export function commonFolder(folders: readonly string[]): string {
  let common = resolve(folders[0]);
  for (const folder of new Set(folders)) {
    while (!isInside(common, folder) && dirname(common) !== common) common = dirname(common);
  }
  return common;
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** A result's name, without its folder. */
export function resultNameOf(
  path: string,
  format: AnnotationFormat = "textgrid",
  stage: Stage = STAGE.original,
): string {
  return `${stemOf(path)}${INFIXES[stage]}.${format === "eaf" ? "eaf" : "TextGrid"}`;
}
