/** Changes to an installed plugin's folder, in which people also keep their own models and scripts. */
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { cp, mkdir, rename, rm, rmdir } from "node:fs/promises";
import { basename, dirname, join, parse } from "node:path";
import { uniqueName } from "../../annotation/tier-names.js";
import { writeUserFile } from "../../files/write.js";

/** A digest of each file that the installer wrote. */
const MANIFEST = "installed-files.json";

/** What is ours in a plugin without a manifest: one of version 0.1, or one that was moved there by hand. */
const PROGRAM_FILES = [
  /^(3pro|detect|draw|folder|install|pitch|setup|table|editor-(detect|draw|flip|keys|next|review))\.praat$/,
  /^(detect|folder|(adapt|evaluate)(-folder)?)-dialog\.praat$/,
  /^lib\/(align|all|commands|dialogs|fields|launch|objects|request|review|settings)\.praat$/,
  /^dist\/(3pro\.cjs|index\.cjs|chunks\/.*|types\/.*|THIRD-PARTY-LICENSES\.txt)$/,
  /^node-path\.txt$/,
];
const ZIP_FILES =
  /^(bin\/3pro(\.exe)?|3pro\.cmdi|run\.(sh|bat)|help\.html|(README|LICENSE|THIRD-PARTY-LICENSES)\.txt)$/;

/**
 * Puts what `fill` writes in the place of the plugin, which stays until the new one is complete. Resolves to the user's
 * files that had to be renamed. Praat ignores a folder whose name does not start `plugin_`.
 */
export async function replacePlugin(target: string, fill: (folder: string) => Promise<void>): Promise<string[]> {
  const [draft, former] = ["3pro-draft", "3pro-former"].map((name) => join(dirname(target), name));
  await mkdir(dirname(target), { recursive: true });
  // An upgrade was killed between its two renames.
  if (isPresent(former) && !isPresent(target)) await rename(former, target);
  for (const leftover of [draft, former]) await remove(leftover);
  try {
    await fill(draft);
    const digests = Object.fromEntries(filesIn(draft).map((file) => [file, digestOf(join(draft, file))]));
    await writeUserFile({ path: join(draft, MANIFEST), replace: true }, JSON.stringify(digests, null, 1));
    const renamed = await copyUsersFiles(target, draft);
    if (isPresent(target)) await rename(target, former);
    await rename(draft, target);
    // On Windows, a Praat that is open may still hold a file. The next upgrade tries again.
    await remove(former).catch(() => {});
    return renamed;
  } finally {
    if (isPresent(former) && !isPresent(target)) await rename(former, target);
    await remove(draft);
  }
}

/** Resolves to whether files of the user's remain in the folder. */
export async function removePlugin(folder: string): Promise<boolean> {
  const kept = new Set(usersFilesIn(folder));
  if (kept.size === 0) {
    await remove(folder);
    return false;
  }
  for (const file of filesIn(folder).filter((file) => !kept.has(file))) {
    await rm(join(folder, file));
    await removeEmptyFolders(dirname(join(folder, file)));
  }
  return true;
}

/** Also true for a link that leads nowhere. */
export function isPresent(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

async function copyUsersFiles(from: string, to: string): Promise<string[]> {
  const files = usersFilesIn(from);
  const ours = new Set(filesIn(to));
  const renamed: string[] = [];
  for (const file of files) {
    const [original, copy] = [join(from, file), join(to, file)];
    if (ours.has(file) && digestOf(original) === digestOf(copy)) continue;
    const path = ours.has(file) ? join(dirname(copy), spareNameOf(original)) : copy;
    await cp(original, path, { preserveTimestamps: true, verbatimSymlinks: true, force: false, errorOnExist: true });
    if (path !== copy) renamed.push(`${file} is now ${basename(path)}`);
  }
  return renamed;
}

function spareNameOf(path: string): string {
  const { dir, name, ext } = parse(path);
  return uniqueName(`${name}-yours`, new Set(readdirSync(dir).map((other) => parse(other).name))) + ext;
}

/** Those that the user added or edited. A link to a checkout holds none: only the link is replaced. */
function usersFilesIn(folder: string): string[] {
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const files = filesIn(folder).filter((file) => file !== MANIFEST);
  if (!existsSync(join(folder, MANIFEST))) {
    const isFromZip = files.includes("3pro.cmdi");
    return files.filter(
      (file) => !PROGRAM_FILES.some((ours) => ours.test(file)) && !(isFromZip && ZIP_FILES.test(file)),
    );
  }
  const digests: Record<string, string> = JSON.parse(readFileSync(join(folder, MANIFEST), "utf8"));
  return files.filter((file) => !digests[file] || digests[file] !== digestOf(join(folder, file)));
}

/** Paths with forward slashes. Links are listed and not followed. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)).map((file) => `${entry.name}/${file}`) : entry.name,
  );
}

function digestOf(path: string): string {
  return lstatSync(path).isFile() ? createHash("sha256").update(readFileSync(path)).digest("hex") : "";
}

async function removeEmptyFolders(folder: string): Promise<void> {
  if (readdirSync(folder).length > 0) return;
  await rmdir(folder);
  await removeEmptyFolders(dirname(folder));
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}
