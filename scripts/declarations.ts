/** The library's types as one file that stands alone: what `src/index.ts` exports, and only what that refers to. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { execaNode } from "execa";

const TSC = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");

export async function writeDeclarations(target: string): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "3pro-types-"));
  try {
    await execaNode(TSC, ["--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", ".", "--outDir", folder]);
    // API Extractor cannot follow an export into package.json.
    await writeFile(join(folder, "src/common/version.d.ts"), "export declare const VERSION: string;\n");
    rollUp(join(folder, "src/index.d.ts"), resolve(target));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function rollUp(entry: string, target: string): void {
  const compilerOptions = { lib: ["es2023", "dom"], types: [], module: "preserve", skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      dtsRollup: { enabled: true, untrimmedFilePath: target },
      newlineKind: "lf",
    },
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
  });
  // Its other messages are about documentation tags, which this project does not use.
  const { succeeded } = Extractor.invoke(config, {
    messageCallback(message) {
      message.handled = message.logLevel !== "error";
    },
  });
  if (!succeeded) throw new Error("The type declarations could not be rolled up.");
}
