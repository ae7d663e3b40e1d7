import type { Failure } from "../files/failures.js";

/** Tells what was noticed on the way, and ends with status 1 when an input had to be left out. */
export function printRemarks({ notes, failures }: { notes: readonly string[]; failures: readonly Failure[] }): void {
  for (const note of notes) console.error(note);
  for (const { path, message } of failures) console.error(`3pro: left out ${path}: ${message}`);
  if (failures.length > 0) process.exitCode = 1;
}
