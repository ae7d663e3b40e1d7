/** Looking into folders. Each is read once, however many inputs it holds. */

import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { annotationFormatOf } from "../annotation/document.js";
import { isAudioPath } from "../audio/extensions.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { type Failure, failureOf } from "./failures.js";
import { folded, recordingNameOf, SETTINGS_FILE } from "./names.js";

const MAX_DEPTH = 64;

interface Listing {
  /** The recordings and annotations. */
  readonly files: readonly string[];
  readonly byRecording: ReadonlyMap<string, readonly string[]>;
  readonly subfolders: readonly string[];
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

  /** The recordings and annotations in a folder that go by a name. None when the folder cannot be read. */
  filesNamed(folder: string, name: string): readonly string[] {
    try {
      const files = this.#list(folder).byRecording.get(folded(name)) ?? [];
      // Files whose name differs in case are another recording if they make a pair of their own.
      const areOurs = ([spelling, alike]: [string, string[]]) =>
        spelling === name || !(alike.some(isAudioPath) && alike.some(annotationFormatOf));
      return [...groupBy(files, recordingNameOf)].filter(areOurs).flatMap(([, alike]) => alike);
    } catch {
      return [];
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
    const realOutDir = outDir && kindOf(outDir) === "folder" ? realpathSync.native(outDir) : undefined;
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

  #list(folder: string): Listing {
    const listing = this.#listings.get(folder) ?? readListing(folder);
    this.#listings.set(folder, listing);
    return listing;
  }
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

function readListing(folder: string): Listing {
  // Hidden names include the `._NAME.wav` files that macOS leaves on other systems' disks.
  const entries = readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const isFolder = (entry: Dirent) =>
    entry.isDirectory() || (entry.isSymbolicLink() && kindOf(join(folder, entry.name)) === "folder");
  const isWanted = (entry: Dirent) =>
    (entry.isFile() || (entry.isSymbolicLink() && !isFolder(entry))) &&
    (isAudioPath(entry.name) || annotationFormatOf(entry.name));
  const files = entries.filter(isWanted).map(({ name }) => join(folder, name));
  return {
    files,
    byRecording: groupBy(files, (file) => folded(recordingNameOf(file))),
    subfolders: entries.filter(isFolder).map(({ name }) => join(folder, name)),
    hasSettings: entries.some(({ name }) => name === SETTINGS_FILE),
  };
}
