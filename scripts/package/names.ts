/** What the download for a system is called, and where things lie in it. */
import { join } from "node:path";
import { VERSION } from "../../src/common/version.js";

export const PLUGIN = "plugin_3pro";

export function programFor(platform: NodeJS.Platform): string {
  return platform === "win32" ? "bin/3pro.exe" : "bin/3pro";
}

export function zipIn(folder: string, platform: NodeJS.Platform): string {
  const system = platform.replace("win32", "windows").replace("darwin", "macos");
  return join(folder, `3pro-${VERSION}-${system}-${process.arch}.zip`);
}
