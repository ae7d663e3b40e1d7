/** What the download for this system is called, and where things lie in it. */
import { join } from "node:path";
import { VERSION } from "../../src/common/version.js";

export const PLUGIN = "plugin_3pro";
export const PROGRAM = process.platform === "win32" ? "bin/3pro.exe" : "bin/3pro";

const SYSTEM = process.platform.replace("win32", "windows").replace("darwin", "macos");

export function zipIn(folder: string): string {
  return join(folder, `3pro-${VERSION}-${SYSTEM}-${process.arch}.zip`);
}
