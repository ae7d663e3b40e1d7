/** `npm run package [FOLDER]`: the download for this system, a zip of `plugin_3pro/` that needs no Node. */
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Zippable, zipSync } from "fflate";
import { build } from "rolldown";
import { VERSION } from "../src/common/version.js";
import { BUNDLE_OPTIONS } from "./bundle.js";
import { LICENCES_FILE } from "./licences.js";
import { buildExecutable } from "./package/executable.js";
import { PLUGIN, PROGRAM, zipIn } from "./package/names.js";

const UNIX = 3;

const folder = process.argv[2] ?? "release";
const scratch = mkdtempSync(join(tmpdir(), "3pro-package-"));
try {
  const { program, licences } = await buildExecutable(scratch);
  const zip = zipOf({
    ...filesIn(PLUGIN),
    ...(await recognizerFiles()),
    [PROGRAM]: program,
    "README.txt": readFileSync("scripts/package/README.txt", "utf8").replace("VERSION", VERSION),
    "LICENSE.txt": readFileSync("LICENSE"),
    [LICENCES_FILE]: licences,
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(zipIn(folder), zip);
  console.log(zipIn(folder));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

function filesIn(root: string): Record<string, Uint8Array> {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(files.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(root, path))]));
}

/** With these, the same folder is an ELAN extension. Their module imports a page, which takes the bundler. */
async function recognizerFiles(): Promise<Record<string, string>> {
  const { output } = await build({ input: "src/hosts/elan/extension.ts", ...BUNDLE_OPTIONS, write: false });
  const path = join(scratch, "extension.mjs");
  writeFileSync(path, output[0].code);
  const extension: typeof import("../src/hosts/elan/extension.js") = await import(pathToFileURL(path).href);
  return extension.portableRecognizerFiles(PROGRAM);
}

function zipOf(files: Record<string, Uint8Array | string>): Uint8Array {
  const entries: Zippable = {};
  for (const [path, content] of Object.entries(files)) {
    const mode = path === PROGRAM ? 0o100755 : 0o100644;
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    entries[`${PLUGIN}/${path}`] = [bytes, { os: UNIX, attrs: mode * 2 ** 16 }];
  }
  return zipSync(entries);
}
