/** A Praat from another Debian release. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { debianRoot } from "./packages.js";

/** A folder for the PATH, whose `praat` runs on that release's own libraries. */
export async function praatFrom(release: string): Promise<string> {
  const root = await debianRoot(release, ["praat"]);
  // A later GdkPixbuf loads icons through helper programs at fixed paths. Without it, Praat uses this system's.
  rmSync(join(root, "usr/lib/x86_64-linux-gnu/libgdk_pixbuf-2.0.so.0"), { force: true });
  const libraries = ["", "/pulseaudio", "/blas", "/lapack"].map((folder) => `$L${folder}`).join(":");
  const folder = join(root, "launcher");
  mkdirSync(folder, { recursive: true });
  const script = `#!/bin/sh
R="\${0%/*}/.."
L="$R/usr/lib/x86_64-linux-gnu"
exec "$L/ld-linux-x86-64.so.2" --library-path "${libraries}" "$R/usr/bin/praat" "$@"
`;
  writeFileSync(join(folder, "praat"), script, { mode: 0o755 });
  return folder;
}
