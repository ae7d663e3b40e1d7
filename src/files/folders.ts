/** Looking into folders. Each is read once, however many inputs it holds. */

import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { AnnotationFormat } from "../annotation/model.js";
import { annotationFormatIn } from "../annotation/transcripts.js";
import { audioRank, isAudioPath } from "../audio/extensions.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { type Failure, failureOf } from "./failures.js";
import {
  folded,
  formatInName,
  recordingNameOf,
  SETTINGS_FILE,
  STAGE,
  stageOf,
  stemOf,
  transcriptRank,
} from "./names.js";
import { beginningOf } from "./read.js";

const MAX_DEPTH = 64;

interface Listing {
  /** The recordings, annotations and transcripts. */
  readonly files: readonly string[];
  readonly byRecording: ReadonlyMap<string, readonly string[]>;
  readonly subfolders: readonly string[];
  readonly hasRecordings: boolean;
  readonly hasSettings: boolean;
}

export interface Tree {
  readonly files: string[];
  /** The files in or below a subfolder that is, or once was, an `--out-dir`. */
  readonly inOutDir: Set<string>;
  readonly unreadable: Failure[];
}

export class Folders {
  readonly #listings = new Map<string, Listing>();
  readonly #formats = new Map<string, AnnotationFormat | undefined>();

  /** The format of an annotation. Praat opens a TextGrid under any name, and on Windows that is often NAME.txt. */
  formatOf(path: string): AnnotationFormat | undefined {
    if (!/\.txt$/i.test(path)) return formatInName(path);
    if (!this.#formats.has(path)) this.#formats.set(path, formatInName(path) ?? formatOfContent(path));
    return this.#formats.get(path);
  }

  /** The recordings, annotations and transcripts in a folder. */
  filesIn(folder: string): readonly string[] {
    return this.#peek(folder).files;
  }

  subfoldersOf(folder: string): readonly string[] {
    return this.#peek(folder).subfolders;
  }

  holdsRecordings(folder: string): boolean {
    return this.#peek(folder).hasRecordings;
  }

  /** Those in a folder that go by a name. */
  filesNamed(folder: string, name: string): readonly string[] {
    const files = this.#peek(folder).byRecording.get(folded(name)) ?? [];
    const isOriginal = (file: string) => formatInName(file) && stageOf(file) === STAGE.original;
    // Files whose name differs in case are another recording if they make a pair of their own.
    const areOurs = ([spelling, alike]: [string, string[]]) =>
      spelling === name || !(alike.some(isAudioPath) && alike.some(isOriginal));
    return [...groupBy(files, recordingNameOf)].filter(areOurs).flatMap(([, alike]) => alike);
  }

  /** The annotations and transcripts whose name no recording in their folder has. */
  withoutRecording(folder: string): string[] {
    const namesakes = [...this.#peek(folder).byRecording.values()];
    return namesakes.filter((files) => !files.some(isAudioPath)).flat();
  }

  /** The nearest folder around a file that is, or once was, an `--out-dir`. */
  outDirOf(path: string): string | undefined {
    for (let folder = dirname(path); ; folder = join(folder, "..")) {
      if (this.#peek(folder).hasSettings) return folder;
      if (resolve(folder) === resolve(folder, "..")) return undefined;
    }
  }

  /** The files of the same recording in the same folder, this one included. */
  siblingsOf(path: string): readonly string[] {
    return this.filesNamed(dirname(path), recordingNameOf(path));
  }

  /** The file at a path, whatever the case of its name. */
  find(path: string): string | undefined {
    if (kindOf(path) === "file") return path;
    return this.siblingsOf(path).find((file) => folded(basename(file)) === folded(basename(path)));
  }

  /** Everything below a folder, in the same order on every system. Links are followed, each folder once. */
  search(root: string, outDir?: string): Tree {
    const tree: Tree = { files: [], inOutDir: new Set(), unreadable: [] };
    const realOutDir = outDir && identityOf(outDir);
    const seen = new Set<string>();
    const visit = (folder: string, depth: number, belowOutDir: boolean) => {
      try {
        if (depth > MAX_DEPTH) throw new InputError(`Folders are searched ${MAX_DEPTH} deep. Name this one itself.`);
        const real = realpathSync.native(folder);
        if (seen.has(real)) return;
        seen.add(real);
        const { files, subfolders, hasSettings } = this.#list(folder);
        const inOutDir = belowOutDir || (depth > 0 && (hasSettings || real === realOutDir));
        for (const file of files) {
          tree.files.push(file);
          if (inOutDir) tree.inOutDir.add(file);
        }
        for (const subfolder of subfolders) visit(subfolder, depth + 1, inOutDir);
      } catch (error) {
        tree.unreadable.push(failureOf(folder, error));
      }
    };
    visit(join(root, "."), 0, false);
    return tree;
  }

  /** A folder that nobody named may be missing or closed to us, and then holds nothing. */
  #peek(folder: string): Listing {
    try {
      return this.#list(folder);
    } catch {
      return listingOf(folder, []);
    }
  }

  #list(folder: string): Listing {
    const listing = this.#listings.get(folder) ?? listingOf(folder, readdirSync(folder, { withFileTypes: true }));
    this.#listings.set(folder, listing);
    return listing;
  }
}

/** Of the files of one recording, the one in the best format, a name in the very same case coming first. */
export function bestAudio(files: readonly string[], name: string): string | undefined {
  const otherCase = (file: string) => Number(stemOf(file) !== name);
  return files.toSorted((a, b) => otherCase(a) - otherCase(b) || audioRank(a) - audioRank(b))[0];
}

/** What a path leads to, through any links. */
export function kindOf(path: string): "file" | "folder" | undefined {
  try {
    const status = statSync(path);
    return status.isDirectory() ? "folder" : status.isFile() ? "file" : undefined;
  } catch {
    return undefined;
  }
}

/** One spelling for all the ways to a file, so that two can be compared. The file need not exist yet. */
export function identityOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const whole = resolve(path);
    return dirname(whole) === whole ? whole : join(identityOf(dirname(whole)), basename(whole));
  }
}

function formatOfContent(path: string): AnnotationFormat | undefined {
  try {
    return annotationFormatIn(beginningOf(path, 1024));
  } catch {
    // Whoever reads it as a transcript will say what is wrong with it.
    return undefined;
  }
}

function listingOf(folder: string, all: readonly Dirent[]): Listing {
  // Hidden names include the `._NAME.wav` files that macOS leaves on other systems' disks.
  const entries = all.filter(({ name }) => !name.startsWith(".")).sort((a, b) => (a.name < b.name ? -1 : 1));
  const isFolder = (entry: Dirent) =>
    entry.isDirectory() || (entry.isSymbolicLink() && kindOf(join(folder, entry.name)) === "folder");
  const isWanted = (entry: Dirent) =>
    (entry.isFile() || (entry.isSymbolicLink() && !isFolder(entry))) &&
    (isAudioPath(entry.name) || formatInName(entry.name) || transcriptRank(entry.name) >= 0);
  const files = entries.filter(isWanted).map(({ name }) => join(folder, name));
  return {
    files,
    byRecording: groupBy(files, (file) => folded(recordingNameOf(file))),
    subfolders: entries.filter(isFolder).map(({ name }) => join(folder, name)),
    hasRecordings: files.some(isAudioPath),
    hasSettings: entries.some(({ name }) => name === SETTINGS_FILE),
  };
}
