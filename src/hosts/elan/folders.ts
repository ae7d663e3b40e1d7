/** Where ELAN looks for recognizers: only inside its own installation, so each version has its folder. */
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Inside an installation on macOS, Linux, and Windows or Linux. */
const EXTENSIONS = ["Contents/app/extensions", "lib/app/extensions", "app/extensions"];

/** The folders that installations of ELAN usually lie in. */
export function applicationFolders(): string[] {
  const { LOCALAPPDATA, ProgramFiles } = process.env;
  if (process.platform === "win32") return [LOCALAPPDATA, ProgramFiles].filter((folder) => folder !== undefined);
  if (process.platform === "darwin") return ["/Applications", join(homedir(), "Applications")];
  return ["/opt", "/usr/local", homedir(), join(homedir(), "Applications")];
}

/** The extensions folder of each ELAN that is found, or of `dir`, which is an installation or that folder itself. */
export async function extensionsFolders(dir?: string): Promise<string[]> {
  if (dir !== undefined) return [extensionsIn(resolve(dir)) ?? resolve(dir)];
  const found: string[] = [];
  for (const parent of applicationFolders()) {
    const names = await readdir(parent).catch(() => []);
    found.push(...names.flatMap((name) => (/^elan/i.test(name) && extensionsIn(join(parent, name))) || []));
  }
  return found;
}

function extensionsIn(installation: string): string | undefined {
  return EXTENSIONS.map((path) => join(installation, path)).find((path) => existsSync(path));
}
