/** The one way by which a file is written. It is either as it was or complete, whatever interrupts. */
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { checkDestination, type Destination } from "./destination.js";
import { fileError } from "./failures.js";
import { pause, withLock } from "./lock.js";
import { permissionsFor, whereAllowed } from "./permissions.js";

type Piece = string | Uint8Array;
export type Content = Piece | Iterable<Piece> | AsyncIterable<Piece>;

export interface Writing extends Destination {
  readonly executable?: boolean;
  /** Gets the bytes as they lie on the disk, and throws to keep the old file. */
  readBack?(bytes: Buffer): Promise<void>;
}

const DRAFT_INFIX = ".3pro-draft-";
const LOCK_ENDING = "lock";
const STANDARD_OUTPUT = 1;

/** Windows refuses to rename over a file that is open, and a virus scanner soon lets go. */
const WHILE_OPEN = { codes: ["EPERM", "EACCES", "EBUSY"], retries: 10, milliseconds: 100 };

/** The drafts and locks that lay in each folder when we first came there. */
const leftovers = new Map<string, string[]>();

/**
 * Writes a hidden draft beside the file, then renames it, if `checkDestination` still allows. Missing folders are made,
 * and a link keeps pointing to the file. The path `-` is standard output.
 */
export async function writeUserFile(writing: Writing, content: Content): Promise<void> {
  const { path } = writing;
  if (path === "-") return print(content);
  checkDestination(writing);
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or pipe, such as /dev/stdout, must not be renamed over.
    if (existing && !existing.isFile()) return await withOpen(openSync(path, "w"), (device) => pour(content, device));
    if (existing) accessSync(path, constants.W_OK);

    const target = followLinks(path);
    makeFolder(dirname(target));
    await clearLeftovers(target);
    const draft = draftPrefixOf(target) + Math.random().toString(36).slice(2);
    try {
      await writeDraft(draft, content, writing, existing);
      await writing.readBack?.(readFileSync(draft));
      await putInPlace(draft, target, writing);
    } catch (error) {
      whereAllowed(() => unlinkSync(draft));
      throw error;
    }
  } catch (error) {
    throw fileError(error, "write", path);
  }
}

/** Writes all of the content to standard output, or throws. A reader that has seen enough, as `head`, is no failure. */
export async function print(content: Content): Promise<void> {
  try {
    // To a file, Node's own stream takes a write that was cut short for a whole one.
    if (fstatSync(STANDARD_OUTPUT).isFile()) return await pour(content, STANDARD_OUTPUT);
    for await (const piece of piecesOf(content)) {
      await new Promise((resolve, reject) =>
        process.stdout.write(piece, (error) => (error ? reject(error) : resolve(0))),
      );
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw fileError(error, "write", "standard output");
  }
}

/** Clears away a file's drafts and lock from runs that were killed before ours began. */
export async function clearLeftovers(path: string): Promise<void> {
  const [folder, prefix] = [dirname(path), draftPrefixOf(path)];
  if (!leftovers.has(folder)) {
    leftovers.set(folder, []);
    whereAllowed(() =>
      leftovers.set(
        folder,
        readdirSync(folder).filter((name) => name.includes(DRAFT_INFIX)),
      ),
    );
  }
  for (const file of leftovers.get(folder)?.map((name) => join(folder, name)) ?? []) {
    if (file === prefix + LOCK_ENDING) await withLock(file, () => {});
    else if (file.startsWith(prefix)) {
      whereAllowed(() => statSync(file).mtimeMs < Date.now() - process.uptime() * 1000 && unlinkSync(file));
    }
  }
}

function draftPrefixOf(path: string): string {
  return join(dirname(path), `.${basename(path).slice(-60)}${DRAFT_INFIX}`);
}

function writeDraft(draft: string, content: Content, writing: Writing, replaced?: Stats): Promise<void> {
  const permissions = permissionsFor(writing.sources ?? [], replaced, writing.executable ? 0o777 : 0o666);
  return withOpen(openSync(draft, "wx", permissions.mode), async (descriptor) => {
    permissions.apply(descriptor);
    await pour(content, descriptor);
    // Waiting for the disk is slow, and needed only when a power cut could take the old file along.
    if (replaced) fsyncSync(descriptor);
  });
}

async function putInPlace(draft: string, target: string, destination: Destination): Promise<void> {
  for (let retries = WHILE_OPEN.retries; ; retries--) {
    try {
      return await withLock(draftPrefixOf(target) + LOCK_ENDING, () => {
        checkDestination(destination);
        renameSync(draft, target);
      });
    } catch (error) {
      if (process.platform !== "win32" || !WHILE_OPEN.codes.includes((error as NodeJS.ErrnoException).code ?? ""))
        throw error;
      if (retries === 0) throw Object.assign(error as Error, { code: "EBUSY" });
      await pause(WHILE_OPEN.milliseconds);
    }
  }
}

function withOpen(descriptor: number, use: (descriptor: number) => Promise<void>): Promise<void> {
  return use(descriptor).finally(() => closeSync(descriptor));
}

async function pour(content: Content, descriptor: number): Promise<void> {
  for await (const piece of piecesOf(content)) writeFileSync(descriptor, piece);
}

function piecesOf(content: Content): Iterable<Piece> | AsyncIterable<Piece> {
  return typeof content === "string" || content instanceof Uint8Array ? [content] : content;
}

/** Unlike `realpath`, this also follows a link to a file that is yet to be made. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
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
