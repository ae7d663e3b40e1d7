/** What the names of files say: which belong together, and which are ours. */
import { basename, extname, isAbsolute, relative, sep } from "node:path";
import { annotationFormatOf } from "../annotation/document.js";
import { isAudioPath } from "../audio/extensions.js";

/** What a result beside its input has before the extension. */
export const RESULT_INFIX = ".prominence";

/** Cites the results in an `--out-dir`, and marks the folder as ours. */
export const SETTINGS_FILE = "3pro-settings.json";

const SPPAS_SUFFIX = /-(?:palign|merge|tokens?|phon|syll)$/i;

export function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** Names match whatever their case, and however their accents are composed: macOS takes them apart. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

export function isResultPath(path: string): boolean {
  return annotationFormatOf(path) !== undefined && stemOf(path).toLowerCase().endsWith(RESULT_INFIX);
}

/** The name that the files of one recording share: `talk` for talk.wav, talk.eaf and talk.prominence.eaf. */
export function recordingNameOf(path: string): string {
  const stem = stemOf(path);
  // The result of a result has the infix twice.
  return isResultPath(path) ? recordingNameOf(stem.slice(0, -RESULT_INFIX.length) + extname(path)) : stem;
}

/** The recording's name inside an annotation's name that a tool has added to: `talk` for talk-palign and talk.wav. */
export function withoutToolSuffix(name: string): string {
  return isAudioPath(name) ? stemOf(name) : name.replace(SPPAS_SUFFIX, "");
}

/** The names under which tools leave a recording's words, the best first. */
export function alignedNamesOf(audioPath: string): string[] {
  return [basename(audioPath), `${stemOf(audioPath)}-palign`, `${stemOf(audioPath)}-merge`];
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
