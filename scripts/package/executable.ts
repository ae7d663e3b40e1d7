/** Makes a Node single executable of the command: a copy of Node, with the bundle injected into it. */
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { NtExecutable } from "pe-library";
import { build, type RolldownOutput } from "rolldown";
import { BUNDLE_OPTIONS } from "../bundle.js";
import { licencesOf, type Notice } from "../licences.js";

const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";

/** The Node that goes into the executable. */
export interface NodeBuild {
  readonly path: string;
  readonly platform: NodeJS.Platform;
  /** Runs it in a folder, and resolves to its output. */
  run(args: readonly string[], folder: string): Promise<string>;
}

/** Works in the folder `scratch`. Resolves to the executable's bytes, and the licences of all that is in it. */
export async function buildExecutable(
  scratch: string,
  node: NodeBuild,
): Promise<{ program: Uint8Array; licences: string }> {
  const notice = await noticeOf(node, scratch);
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
  await node.run(["--experimental-sea-config", "sea.json"], scratch);

  const program = join(scratch, "3pro");
  const isMacos = node.platform === "darwin";
  const bytes = readFileSync(node.path);
  await writeFile(program, node.platform === "win32" ? withoutSignature(bytes) : bytes, { mode: 0o755 });
  if (isMacos) await execa("codesign", ["--remove-signature", program]);
  const flags = ["--sentinel-fuse", FUSE, ...(isMacos ? ["--macho-segment-name", "NODE_SEA"] : [])];
  await execa("postject", [program, "NODE_SEA_BLOB", join(scratch, config.output), ...flags], { preferLocal: true });
  // Apple silicon runs no unsigned code. This signature is ad hoc: it names no developer.
  if (isMacos) await execa("codesign", ["--sign", "-", program]);
  return { program: readFileSync(program), licences: licencesOf(bundles, [notice]) };
}

/** Node's signature would not fit the changed program, and Windows trusts a broken one less than none. */
function withoutSignature(exe: Uint8Array): Uint8Array {
  return new Uint8Array(NtExecutable.from(exe, { ignoreCert: true }).generate());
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
async function noticeOf(node: NodeBuild, scratch: string): Promise<Notice> {
  const facts = "JSON.stringify([process.versions.node, process.config.variables.node_shared_openssl])";
  const [version, needsLibraries] = JSON.parse(await node.run(["--print", facts], scratch));
  const folder = dirname(realpathSync(node.path));
  const places = ["LICENSE", "../LICENSE", "../share/doc/nodejs/LICENSE"].map((path) => join(folder, path));
  const texts = places.filter((path) => existsSync(path)).map((path) => readFileSync(path, "utf8").trim());
  const text = texts.find((candidate) => candidate.startsWith("Node.js is licensed"));
  if (!text || needsLibraries) {
    throw new Error("The executable needs an official build of Node.js, which stands alone and has its LICENSE file.");
  }
  return { title: `Node.js ${version}`, text };
}
