import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { ROOT } from "../support/environment.js";

/** Building and installing take minutes on a busy machine. */
export const SLOW = 600_000;

/** Gives a function that makes something slow on its first call, in a folder that lasts for the test file. */
export function madeOnce(make) {
  let folder;
  let made;
  afterAll(() => folder && rmSync(folder, { recursive: true, force: true }));
  return () => {
    folder ??= mkdtempSync(join(tmpdir(), "3pro-test-"));
    made ??= make(folder);
    return made;
  };
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
}

/** The files that name a folder of the machine that built them. */
export function filesWithBuildPaths(folder) {
  const modules = realpathSync(join(ROOT, "node_modules"));
  const paths = [`${ROOT}/`, `${dirname(modules)}/node_modules/`, "3pro-package-", "3pro-types-", "3pro-test-"];
  return filesIn(folder).filter((file) => {
    const bytes = readFileSync(join(folder, file));
    return paths.some((path) => bytes.includes(path));
  });
}

/** The names of the software that a folder's licence file covers. */
export function licensedIn(folder) {
  return readFileSync(join(folder, "THIRD-PARTY-LICENSES.txt"), "utf8").match(/(?<=^={80}\n)\S+/gm);
}

export const BUNDLED = [
  "commander",
  "zod",
  "sax",
  "minimp3",
  "libogg",
  "libvorbis",
  "libopus",
  "Emscripten",
  "assemblyscript",
];
