/** The download for one system: a zip of `plugin_3pro/` that needs no Node. */
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Zippable, zipSync } from "fflate";
import { build } from "rolldown";
import { VERSION } from "../../src/common/version.js";
import { BUNDLE_OPTIONS } from "../bundle.js";
import { LICENCES_FILE } from "../licences.js";
import { buildExecutable, type NodeBuild } from "./executable.js";
import { PLUGIN, programFor, zipIn } from "./names.js";

const UNIX = 3;

/** Resolves to the zip's path. */
export async function buildZip(folder: string, node: NodeBuild): Promise<string> {
  const scratch = await mkdtemp(join(tmpdir(), "3pro-package-"));
  const programPath = programFor(node.platform);
  try {
    const { program, licences } = await buildExecutable(scratch, node);
    const files = {
      ...filesIn(PLUGIN),
      ...(await recognizerFiles(scratch, programPath)),
      [programPath]: program,
      "README.txt": readFileSync("scripts/package/README.txt", "utf8").replace("VERSION", VERSION),
      "LICENSE.txt": readFileSync("LICENSE"),
      [LICENCES_FILE]: licences,
    };
    await mkdir(folder, { recursive: true });
    writeFileSync(zipIn(folder, node.platform), zipOf(files, programPath));
    return zipIn(folder, node.platform);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function filesIn(root: string): Record<string, Uint8Array> {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(files.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(root, path))]));
}

/** With these, the same folder is an ELAN extension. Their module imports a page, which takes the bundler. */
async function recognizerFiles(scratch: string, program: string): Promise<Record<string, string>> {
  const { output } = await build({ input: "src/hosts/elan/extension.ts", ...BUNDLE_OPTIONS, write: false });
  const path = join(scratch, "extension.mjs");
  writeFileSync(path, output[0].code);
  const extension: typeof import("../../src/hosts/elan/extension.js") = await import(pathToFileURL(path).href);
  return extension.portableRecognizerFiles(program);
}

function zipOf(files: Record<string, Uint8Array | string>, program: string): Uint8Array {
  const entries: Zippable = {};
  for (const [path, content] of Object.entries(files)) {
    const mode = path === program ? 0o100755 : 0o100644;
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    entries[`${PLUGIN}/${path}`] = [bytes, { os: UNIX, attrs: mode * 2 ** 16 }];
  }
  return zipSync(entries);
}
