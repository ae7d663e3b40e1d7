/** Who may read a file that we write. */
import { fchmodSync, fchownSync, fstatSync, type Stats, statSync } from "node:fs";

const OWNER = 0o700;
const GROUP = 0o070;
const OTHERS = 0o007;
const READ = { group: 0o040, others: 0o004 };

/** How a new file is to be opened, and what is to be done to it before anything is written. */
export interface Permissions {
  readonly mode: number;
  apply(descriptor: number): void;
}

/** Those of the file that is replaced, or else the usual ones, but for nobody who cannot read all the sources. */
export function permissionsFor(sources: readonly string[], replaced: Stats | undefined, mode: number): Permissions {
  const guarded = sources
    .flatMap((source) => statSync(source, { throwIfNoEntry: false }) ?? [])
    .filter((source) => !(source.mode & READ.others));
  const groups = new Set(guarded.map(({ mode, gid }) => (mode & READ.group ? gid : undefined)));
  const [sharedGroup] = groups.size === 1 ? groups : [];
  const allowed = guarded.length === 0 ? OWNER | GROUP | OTHERS : sharedGroup === undefined ? OWNER : OWNER | GROUP;
  const gid = sharedGroup ?? replaced?.gid;
  return {
    mode: (replaced?.mode ?? mode) & allowed,
    apply(descriptor) {
      if (gid === undefined) return;
      whereAllowed(() => fchownSync(descriptor, -1, gid));
      if (replaced) whereAllowed(() => fchownSync(descriptor, replaced.uid, -1));
      const now = fstatSync(descriptor);
      const isOtherGroup = sharedGroup !== undefined && now.gid !== sharedGroup;
      whereAllowed(() => fchmodSync(descriptor, (replaced ?? now).mode & (isOtherGroup ? OWNER : allowed)));
    },
  };
}

/** For niceties that some users may not do and some disks cannot, and that are no reason to fail. */
export function whereAllowed(action: () => void): void {
  try {
    action();
  } catch {}
}
