/** Compiles the AssemblyScript kernels into a TypeScript module that holds their WebAssembly and their signatures. */
import { writeFile } from "node:fs/promises";
import asc from "assemblyscript/asc";

const SOURCE = "src/signal/kernels/index.ts";
const TARGET = "src/signal/kernels.generated.ts";

export async function compileKernels(): Promise<void> {
  const files = new Map<string, Uint8Array | string>();
  const flags =
    "-O3 --converge --noAssert --enable simd --runtime stub --importMemory --zeroFilledMemory --bindings raw".split(
      " ",
    );
  const { error, stderr } = await asc.main([SOURCE, "--outFile", "kernels.wasm", ...flags], {
    writeFile: (name, contents) => void files.set(name, contents),
  });
  if (error) throw new Error(stderr.toString());

  const signatures = String(files.get("kernels.d.ts")).match(/(?<=export function ).*;/g) ?? [];
  const binary = Buffer.from(files.get("kernels.wasm") ?? "").toString("base64");
  await writeFile(
    TARGET,
    `export interface Kernels {\n  ${signatures.join("\n  ")}\n}\n\nexport const KERNELS_BASE64 = "${binary}";\n`,
  );
}
