/** Puts the plugin into Praat's preferences folder, with its own copy of the program, and takes it out again. */
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { cp, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../common/errors.js";
import { VERSION } from "../../common/version.js";
import { fileError } from "../../files/failures.js";
import { currentLauncher, type Launcher } from "../launcher.js";
import { encodeForPraat } from "./script.js";

const PLUGIN = "plugin_3pro";

interface Place {
  /** Praat's preferences folder. By default, the one that every version of Praat reads. */
  readonly dir?: string;
}

/** Installs or upgrades the plugin, and resolves to a message for the user. */
export async function installPraat({ dir }: Place = {}): Promise<string> {
  const launcher = currentLauncher();
  const source = pluginFolderOf(launcher);
  const [target, ...hiding] = pluginPlaces(dir);
  const isSource = (folder: string) => existsSync(folder) && realpathSync(folder) === realpathSync(source);
  const stale = hiding.filter((folder) => isPresent(folder) && !isSource(folder));
  try {
    if (!isSource(target)) await replacePlugin(target, source, launcher);
    for (const folder of stale) await remove(folder);
  } catch (error) {
    throw fileError(error, "write");
  }
  return [
    `Installed 3PRO ${VERSION} in ${target}.`,
    ...stale.map((folder) => `Removed the older copy in ${folder}, which Praat 7 would have used instead.`),
    "Restart Praat, select a Sound and its TextGrid, and click Detect prominence...",
  ].join("\n");
}

export async function uninstallPraat({ dir }: Place = {}): Promise<string> {
  const places = pluginPlaces(dir);
  const installed = places.filter(isPresent);
  if (installed.length === 0) return `The plugin is not installed in ${dirname(places[0])}.`;
  try {
    for (const folder of installed) await remove(folder);
  } catch (error) {
    throw fileError(error, "write");
  }
  return `Removed ${installed.join(" and ")}. Restart Praat.`;
}

/** Where the plugin goes, followed by where another copy would hide it from Praat 7. */
function pluginPlaces(dir: string | undefined): string[] {
  const standard = preferencesFolders();
  const folders = dir === undefined || resolve(dir) === standard[0] ? standard : [resolve(dir)];
  return folders.map((folder) => join(folder, PLUGIN));
}

/** Praat 6's folder, which Praat 7 still reads, and Praat 7's own. */
function preferencesFolders(): string[] {
  const home = homedir();
  if (process.platform === "win32") return [join(home, "Praat"), join(home, "AppData/Roaming/Praat")];
  if (process.platform === "darwin") {
    return [join(home, "Library/Preferences/Praat Prefs"), join(home, "Library/Application Support/Praat")];
  }
  return [join(home, ".praat-dir"), join(process.env.XDG_CONFIG_HOME || join(home, ".config"), "praat")];
}

/** The program lies in a plugin's bin/ or dist/, or in the dist/ of a package that has the plugin beside it. */
function pluginFolderOf({ program, script }: Launcher): string {
  const root = dirname(dirname(script ?? program));
  const folder = [root, join(root, PLUGIN)].find((path) => existsSync(join(path, "lib/request.praat")));
  if (!folder) throw new InputError(`The plugin's scripts are not in ${root}. Download 3PRO again, and keep it whole.`);
  return folder;
}

/** The old plugin stays until the new one is complete. Praat ignores a folder whose name does not start `plugin_`. */
async function replacePlugin(target: string, source: string, { program, script }: Launcher): Promise<void> {
  const draft = join(dirname(target), "3pro-draft");
  await mkdir(dirname(target), { recursive: true });
  await remove(draft);
  try {
    await cp(source, draft, { recursive: true, dereference: true });
    if (script) {
      // npx's cache and a checkout may both move or vanish.
      await cp(dirname(script), join(draft, "dist"), { recursive: true });
      await writeFile(join(draft, "node-path.txt"), encodeForPraat(program));
    }
    await remove(target);
    await rename(draft, target);
  } finally {
    await remove(draft);
  }
}

/** Also true for a link that leads nowhere. */
function isPresent(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}
