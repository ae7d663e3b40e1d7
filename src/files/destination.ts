/** Where a file is to go, and whether what lies there may make way. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isAudioPath } from "../audio/extensions.js";
import { InputError, UsageError } from "../common/errors.js";
import { fileError } from "./failures.js";
import { identityOf } from "./folders.js";
import { formatInName } from "./names.js";
import { beginningOf } from "./read.js";

/** A kind of file that 3PRO writes whole. A new one takes the place of an earlier one. */
export interface FileKind {
  /** As in "a model". */
  readonly noun: string;
  /** Tells from a file's first 64 kB whether 3PRO wrote it. */
  isOurs(beginning: string): boolean;
}

export interface Destination {
  readonly path: string;
  readonly kind?: FileKind;
  /** For an edit: the bytes that were read from `path`, which it must still hold. */
  readonly readAs?: Uint8Array;
  /** Whether any file may be replaced that is no source. */
  readonly replace?: boolean;
  /** The files that the content is made from. None is overwritten, and the new file is as private as they are. */
  readonly sources?: readonly string[];
}

/** Someone else wrote the file after we had looked at it. */
class FileChangedError extends InputError {}

export const MODEL: FileKind = {
  noun: "a model",
  isOurs: (beginning) => /^\s*\{\s*"format":\s*"3pro-model"/.test(beginning),
};

/** A report or a plot. Those of version 0.1 name no generator. */
export const PAGE: FileKind = {
  noun: "a page",
  isOurs: (beginning) =>
    /<meta name="generator" content="3PRO">|<link rel="icon" href="data:,">\n<title>[^<]*3PRO/.test(beginning),
};

/** Marked text, SSML or WebVTT, each of which says so in its first lines. */
export const EXPORT: FileKind = {
  noun: "an export",
  isOurs: (beginning) => /^(?:.*\r?\n){0,2}(?:#|NOTE|<!--) Prominence marked with 3PRO/.test(beginning),
};

const BEGINNING_BYTES = 2 ** 16;

/** Throws when writing would destroy something of the user's. Writing checks again; call this before long work. */
export function checkDestination(destination: Destination): void {
  const { path, kind, readAs, replace, sources = [] } = destination;
  // In `--output corpus/*`, the shell makes the first recording the output, and then it is no input.
  if (kind && (formatInName(path) || isAudioPath(path))) {
    throw new UsageError(`${path} is the name of a recording or an annotation, not of ${kind.noun}. Choose another.`);
  }
  try {
    const existing = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new InputError(`Cannot write ${path}: it is a folder, not a file.`);
    if (readAs && !(existing && readFileSync(path).equals(readAs))) throw changed(path);
    if (!existing?.isFile()) return;
    refuseLockedByElan(path);
    if (readAs) return;
    const identity = identityOf(path);
    if (sources.some((source) => identityOf(source) === identity)) {
      throw new UsageError(`Writing ${path} would overwrite an input. Choose another name.`);
    }
    if (replace || existing.size === 0 || (kind && isOfKind(path, kind))) return;
    if (!kind) throw changed(path);
    throw new UsageError(
      `${path} exists, and is not ${kind.noun} as 3PRO writes it. Choose another name, or overwrite it with --replace.`,
    );
  } catch (error) {
    throw fileError(error, "write", path);
  }
}

/** Does work that reads a file and then writes it, and begins again when someone else wrote it in between. */
export async function redoIfChanged<T>(attempts: number, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof FileChangedError && attempts > 1) return redoIfChanged(attempts - 1, work);
    throw error;
  }
}

export function isOfKind(path: string, kind: FileKind): boolean {
  return kind.isOurs(new TextDecoder().decode(beginningOf(path, BEGINNING_BYTES)));
}

function changed(path: string): FileChangedError {
  return new FileChangedError(`Cannot write ${path}: another program changed it meanwhile. Run the command again.`);
}

/** ELAN holds an open file in memory, so its next save would undo ours. It may have opened a link, or its target. */
function refuseLockedByElan(path: string): void {
  if (formatInName(path) !== "eaf") return;
  const lock = [path, identityOf(path)].map((eaf) => join(dirname(eaf), `~${basename(eaf)}.lock`)).find(existsSync);
  if (lock) {
    throw new InputError(`Cannot write ${path}: it is open in ELAN. Close it there or, if it is not, delete ${lock}.`);
  }
}
