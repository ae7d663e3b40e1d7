/** Puts the plugin into Praat's preferences folder, with its own copy of the program, and takes it out again. */
import { existsSync, realpathSync } from "node:fs";
import { cp } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../common/errors.js";
import { VERSION } from "../../common/version.js";
import { fileError } from "../../files/failures.js";
import { writeUserFile } from "../../files/write.js";
import { currentLauncher, type Launcher } from "../launcher.js";
import { isPresent, removePlugin, replacePlugin } from "./plugin-folder.js";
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
  const [first, ...hiding] = pluginPlaces(dir);
  const lines: string[] = [];
  try {
    for (const target of [first, ...hiding.filter(isPresent)]) {
      const isSource = existsSync(target) && realpathSync(target) === realpathSync(source);
      const renamed = isSource ? [] : await replacePlugin(target, (draft) => copyPlugin(source, draft, launcher));
      lines.push(`Installed 3PRO ${VERSION} in ${target}.`, ...renamed.map((change) => `Your own ${change}.`));
    }
  } catch (error) {
    throw fileError(error, "write");
  }
  return [...lines, "Restart Praat, select a Sound and its TextGrid, and click Detect prominence..."].join("\n");
}

export async function uninstallPraat({ dir }: Place = {}): Promise<string> {
  const places = pluginPlaces(dir);
  const installed = places.filter(isPresent);
  if (installed.length === 0) return `The plugin is not installed in ${dirname(places[0])}.`;
  const lines: string[] = [];
  try {
    for (const folder of installed) {
      lines.push(
        (await removePlugin(folder)) ? `Removed all but your own files from ${folder}.` : `Removed ${folder}.`,
      );
    }
  } catch (error) {
    throw fileError(error, "write");
  }
  return [...lines, "Restart Praat."].join("\n");
}

/** Where the plugin goes, followed by where an older copy would hide it from Praat 7, and so is upgraded too. */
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

async function copyPlugin(source: string, folder: string, { program, script }: Launcher): Promise<void> {
  await cp(source, folder, { recursive: true, dereference: true });
  if (!script) return;
  // npx's cache and a checkout may both move or vanish.
  await cp(dirname(script), join(folder, "dist"), { recursive: true });
  await writeUserFile({ path: join(folder, "node-path.txt"), replace: true }, encodeForPraat(program));
}
