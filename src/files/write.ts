/** Writing so that a file is either as it was or complete, whatever interrupts. */
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileError } from "./failures.js";

type Piece = string | Uint8Array;
type Content = Piece | Iterable<Piece> | AsyncIterable<Piece>;

const DRAFT_INFIX = ".3pro-draft-";

/** The drafts that lay in each folder when we first wrote there. */
const oldDrafts = new Map<string, string[]>();

/**
 * Writes a hidden draft beside the file, then renames it. Missing folders are made. A file that is replaced keeps its
 * permissions and owner, and a link keeps pointing to it.
 */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or pipe, such as /dev/stdout, must not be renamed over.
    if (existing && !existing.isFile()) return await writeTo(path, "w", content);
    if (existing) accessSync(path, constants.W_OK);

    const target = followLinks(path);
    const prefix = `.${basename(target).slice(-60)}${DRAFT_INFIX}`;
    prepareFolder(dirname(target), prefix);
    const draft = join(dirname(target), prefix + Math.random().toString(36).slice(2));
    try {
      await writeTo(draft, "wx", content, existing);
      renameSync(draft, target);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
  } catch (error) {
    throw fileError(error, "write", path);
  }
}

async function writeTo(path: string, flags: string, content: Content, replaced?: Stats): Promise<void> {
  const descriptor = openSync(path, flags, replaced?.mode);
  try {
    if (typeof content === "string" || content instanceof Uint8Array) writeFileSync(descriptor, content);
    else for await (const piece of content) writeFileSync(descriptor, piece);
    if (!replaced) return;
    whereAllowed(() => fchownSync(descriptor, -1, replaced.gid));
    whereAllowed(() => fchownSync(descriptor, replaced.uid, -1));
    whereAllowed(() => fchmodSync(descriptor, replaced.mode));
    // Waiting for the disk is slow, and needed only when a power cut could take the old file along.
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Unlike `realpath`, this also follows a link to a file that is yet to be made. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Makes the folder, and clears away this file's drafts from runs that were killed before ours began. */
function prepareFolder(folder: string, prefix: string): void {
  makeFolder(folder);
  whereAllowed(() => {
    const drafts = oldDrafts.get(folder) ?? readdirSync(folder).filter((name) => name.includes(DRAFT_INFIX));
    oldDrafts.set(folder, drafts);
    for (const name of drafts.filter((draft) => draft.startsWith(prefix))) {
      if (statSync(join(folder, name)).mtimeMs < Date.now() - process.uptime() * 1000) rmSync(join(folder, name));
    }
  });
}

/** Node's own recursive `mkdir` never returns where a system folder answers that its new child does not exist. */
function makeFolder(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    // Another thread or shard may have been quicker.
    if (!existsSync(folder)) throw error;
  }
}

/** For niceties that some users may not do and some disks cannot, and that are no reason to fail. */
function whereAllowed(action: () => void): void {
  try {
    action();
  } catch {}
}
