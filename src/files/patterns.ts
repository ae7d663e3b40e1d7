/** `*` and `?` in a name, which Windows' shells leave to the program. */
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { kindOf } from "./folders.js";

/** The paths that match, in any letter case. As in a shell, a pattern that matches nothing stands for itself. */
export function expanded(pattern: string): string[] {
  const paths = matching(pattern);
  return paths.length > 0 ? paths : [pattern];
}

function matching(pattern: string): string[] {
  if (existsSync(pattern)) return [pattern];
  if (!/[*?]/.test(pattern) || dirname(pattern) === pattern) return [];
  const source = basename(pattern)
    .normalize()
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  const wanted = new RegExp(`^(?!\\.)${source}$`, "isu");
  return matching(dirname(pattern))
    .filter((folder) => kindOf(folder) === "folder")
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => wanted.test(name.normalize()))
        .sort()
        .map((name) => join(folder, name)),
    );
}
