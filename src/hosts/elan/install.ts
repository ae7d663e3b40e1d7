/** Puts the recognizer into ELAN's extensions folders, and takes it out again. */
import { existsSync } from "node:fs";
import { readdir, rm, rmdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError, messageOf } from "../../common/errors.js";
import { writeUserFile } from "../../files/write.js";
import { commandLineOf, currentLauncher } from "../launcher.js";
import { FILE_NAMES, recognizerFiles } from "./extension.js";
import { applicationFolders, extensionsFolders } from "./folders.js";

const FOLDER_NAME = "3pro";

interface Place {
  /** ELAN's own folder, or its extensions folder. By default, every ELAN in the usual places. */
  readonly dir?: string;
}

/** Installs or upgrades the recognizer, and resolves to a message for the user. */
export async function installElan({ dir }: Place = {}): Promise<string> {
  const parents = await extensionsFolders(dir);
  if (parents.length === 0) {
    throw new InputError(
      `No ELAN was found in ${applicationFolders().join(", ")}. Name its folder: 3pro install elan --dir FOLDER`,
    );
  }
  const files = recognizerFiles(commandLineOf(currentLauncher()));
  const folders = parents.map((parent) => join(parent, FOLDER_NAME));
  const done = await changeEach(folders, "Installed the recognizer in", async (folder) => {
    for (const [name, text] of Object.entries(files)) {
      await writeUserFile({ path: join(folder, name), replace: true, executable: name === FILE_NAMES.unix }, text);
    }
  });
  return parents.every((parent) => basename(parent) === "extensions")
    ? `${done}\nRestart ELAN, and choose 3PRO on its Recognizers tab.`
    : `${done}\nThis is not ELAN's extensions folder: move the ${FOLDER_NAME} folder there, then restart ELAN.`;
}

/** Removes the recognizer's own files, and leaves any others that the user keeps beside them. */
export async function uninstallElan({ dir }: Place = {}): Promise<string> {
  const folders = (await extensionsFolders(dir))
    .map((parent) => join(parent, FOLDER_NAME))
    .filter((folder) => existsSync(join(folder, FILE_NAMES.cmdi)));
  if (folders.length === 0) return `The recognizer is not installed in ${dir ?? "any ELAN that was found"}.`;
  return changeEach(folders, "Removed the recognizer from", async (folder) => {
    for (const name of Object.values(FILE_NAMES)) await rm(join(folder, name), { force: true });
    if ((await readdir(folder)).length === 0) await rmdir(folder);
  });
}

/** One locked installation does not keep the others from being changed. Says what happened to each. */
async function changeEach(folders: string[], success: string, change: (folder: string) => Promise<void>) {
  const lines: string[] = [];
  let failed = false;
  for (const folder of folders) {
    try {
      await change(folder);
      lines.push(`${success} ${folder}.`);
    } catch (error) {
      failed = true;
      lines.push(`Cannot change ${folder}: ${causeOf(error as Error)}`);
    }
  }
  if (failed) throw new InputError(lines.join("\n"));
  return lines.join("\n");
}

function causeOf(error: Error): string {
  const { code = "" } = (error.cause ?? error) as NodeJS.ErrnoException;
  if (!["EACCES", "EPERM", "EROFS"].includes(code)) return messageOf(error);
  const rights = process.platform === "win32" ? "in a terminal opened as administrator" : "with sudo";
  return `it is read-only. Run this again ${rights}, or use a copy of ELAN in a folder of your own.`;
}
