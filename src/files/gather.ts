/** The files that the user's paths stand for. */
import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isAudioPath } from "../audio/extensions.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { type Failure, failureOf } from "./failures.js";
import type { Folders } from "./folders.js";
import { folded, recordingNameOf, transcriptRank } from "./names.js";
import { expanded } from "./patterns.js";

export interface Found {
  readonly path: string;
  readonly root: string;
  /** The user named this very file. */
  readonly named?: boolean;
  /** It lies beside a named recording under another name, and may be that one's. */
  readonly loose?: boolean;
  /** It lies in an `--out-dir` below the searched folder. */
  readonly inOutDir?: boolean;
}

export interface Gathered {
  readonly recordings: readonly Found[];
  readonly annotations: readonly Found[];
  readonly transcripts: readonly Found[];
  readonly failures: readonly Failure[];
}

/** A named file brings along its namesakes of the later roles. */
const ROLES = ["recording", "annotation", "transcript"];

/** Every file named or found, once. */
export function gather(
  paths: readonly string[],
  folders: Folders,
  { outDir, keepsCopies }: { outDir?: string; keepsCopies?: boolean },
): Gathered {
  const found = new Map<string, Found>();
  const add = (file: Found) => found.set(resolve(file.path), { ...file, ...found.get(resolve(file.path)) });
  const failures: Failure[] = [];
  for (const path of paths.flatMap(expanded)) {
    try {
      const status = statSync(path);
      if (status.isDirectory()) {
        const tree = folders.search(path, outDir);
        for (const file of tree.files) add({ path: file, root: path, inOutDir: tree.inOutDir.has(file) });
        failures.push(...tree.unreadable);
      } else if (status.isFile()) {
        const root = dirname(path);
        add({ path, root, named: true });
        const wanted = ROLES.slice(ROLES.indexOf(roleOf(path, folders)) + 1);
        const beside = wanted.length > 0 ? folders.siblingsOf(path) : [];
        for (const file of beside) if (wanted.includes(roleOf(file, folders))) add({ path: file, root });
      } else throw new InputError("It is a pipe or a device. Save the recording as a file first.");
    } catch (error) {
      failures.push(failureOf(path, error));
    }
  }
  const byRole = groupBy(keepsCopies ? [...found.values()] : withoutCopies([...found.values()], folders), ({ path }) =>
    roleOf(path, folders),
  );
  const [recordings, annotations, transcripts] = ROLES.map((role) => byRole.get(role) ?? []);
  return { recordings, annotations, transcripts, failures };
}

export function recordingKey({ path }: { readonly path: string }): string {
  return join(resolve(dirname(path)), recordingNameOf(path).normalize());
}

/** A named file of no known kind is tried as a recording, whose format is told from its content. */
function roleOf(path: string, folders: Folders): string {
  return folders.formatOf(path) ? "annotation" : transcriptRank(path) >= 0 ? "transcript" : "recording";
}

/** A file in an --out-dir is a result only if what it was made from is in sight, so no original is passed over. */
function withoutCopies(found: readonly Found[], folders: Folders): Found[] {
  const nameOf = ({ path }: Found) => folded(recordingNameOf(path));
  const outside = new Set(found.filter(({ inOutDir }) => !inOutDir).map(nameOf));
  return found.filter(
    (file) => !file.inOutDir || !outside.has(nameOf(file)) || folders.siblingsOf(file.path).some(isAudioPath),
  );
}
