/** Makes a Node single executable of the command: a copy of the running Node, with the bundle injected into it. */
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { chmod, copyFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { build, type RolldownOutput } from "rolldown";
import { BUNDLE_OPTIONS } from "../bundle.js";
import { licencesOf, type Notice } from "../licences.js";

const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";
const IS_MACOS = process.platform === "darwin";

/** Works in the folder `scratch`. Resolves to the executable's bytes, and the licences of all that is in it. */
export async function buildExecutable(scratch: string): Promise<{ program: Uint8Array; licences: string }> {
  const node = nodeNotice();
  const bundles = [
    await bundle("src/cli/main.ts", join(scratch, "3pro.cjs")),
    await bundle("src/batch/worker.ts", join(scratch, "worker.cjs")),
  ];
  // The blob keeps these paths, so they are relative.
  const config = {
    main: "3pro.cjs",
    output: "3pro.blob",
    assets: { "worker.cjs": "worker.cjs" },
    useCodeCache: true,
    disableExperimentalSEAWarning: true,
  };
  await writeFile(join(scratch, "sea.json"), JSON.stringify(config));
  await execa(process.execPath, ["--experimental-sea-config", "sea.json"], { cwd: scratch });

  const program = join(scratch, "3pro");
  await copyFile(process.execPath, program);
  await chmod(program, 0o755);
  if (IS_MACOS) await execa("codesign", ["--remove-signature", program]);
  const flags = ["--sentinel-fuse", FUSE, ...(IS_MACOS ? ["--macho-segment-name", "NODE_SEA"] : [])];
  await execa("postject", [program, "NODE_SEA_BLOB", join(scratch, config.output), ...flags], { preferLocal: true });
  // Apple silicon runs no unsigned code. This signature is ad hoc: it names no developer.
  if (IS_MACOS) await execa("codesign", ["--sign", "-", program]);
  return { program: readFileSync(program), licences: licencesOf(bundles, [node]) };
}

/** One file, whose dynamic imports still run only when used. Code from a code cache cannot call `import()`. */
function bundle(input: string, file: string): Promise<RolldownOutput> {
  return build({
    input,
    ...BUNDLE_OPTIONS,
    output: { file, format: "cjs", codeSplitting: false, dynamicImportInCjs: false, minify: true, keepNames: true },
  });
}

/** Node's licence also covers V8, OpenSSL and its other parts. */
function nodeNotice(): Notice {
  const folder = dirname(realpathSync(process.execPath));
  const places = ["LICENSE", "../LICENSE", "../share/doc/nodejs/LICENSE"].map((path) => join(folder, path));
  const texts = places.filter((path) => existsSync(path)).map((path) => readFileSync(path, "utf8").trim());
  const text = texts.find((candidate) => candidate.startsWith("Node.js is licensed"));
  if (!text || process.config.variables.node_shared_openssl) {
    throw new Error("The executable needs an official build of Node.js, which stands alone and has its LICENSE file.");
  }
  return { title: `Node.js ${process.versions.node}`, text };
}
