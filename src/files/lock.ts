/** Taking turns at a file, among threads, processes and machines that share a disk. */
import { closeSync, openSync, statSync, unlinkSync } from "node:fs";
import { whereAllowed } from "./permissions.js";

const POLL_MILLISECONDS = 10;
/** A turn lasts about a millisecond, so a lock that outlasts this many polls belongs to a run that was killed. */
const POLLS_UNTIL_STALE = 500;

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Does a brief action while the file `lock` exists by our doing. */
export async function withLock(lock: string, action: () => void): Promise<void> {
  let [holder, polls] = [0, 0];
  while (!tryToCreate(lock)) {
    // The time only tells one holder from the next, as the clocks of two machines need not agree.
    const created = statSync(lock, { throwIfNoEntry: false })?.ctimeMs ?? 0;
    polls = created === holder ? polls + 1 : 0;
    holder = created;
    if (polls > POLLS_UNTIL_STALE) unlinkSync(lock);
    else await pause(POLL_MILLISECONDS);
  }
  try {
    action();
  } finally {
    whereAllowed(() => unlinkSync(lock));
  }
}

function tryToCreate(path: string): boolean {
  try {
    closeSync(openSync(path, "wx"));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
