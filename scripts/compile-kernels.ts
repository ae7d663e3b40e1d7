/** Compiles the AssemblyScript kernels into TypeScript modules that hold their WebAssembly and their signatures. */
import { writeFile } from "node:fs/promises";
import asc from "assemblyscript/asc";

export async function compileKernels(): Promise<void> {
  for (const folder of ["src/audio", "src/signal"]) await compile(folder);
}

async function compile(folder: string): Promise<void> {
  const files = new Map<string, Uint8Array | string>();
  const flags =
    "-O3 --converge --noAssert --enable simd --runtime stub --importMemory --zeroFilledMemory --bindings raw".split(
      " ",
    );
  const { error, stderr } = await asc.main([`${folder}/kernels/index.ts`, "--outFile", "kernels.wasm", ...flags], {
    writeFile: (name, contents) => void files.set(name, contents),
  });
  if (error) throw new Error(stderr.toString());

  const signatures = String(files.get("kernels.d.ts")).match(/(?<=export function ).*;/g) ?? [];
  const binary = Buffer.from(files.get("kernels.wasm") ?? "").toString("base64");
  await writeFile(
    `${folder}/kernels.generated.ts`,
    `export interface Kernels {\n  ${signatures.join("\n  ")}\n}\n\nexport const KERNELS_BASE64 = "${binary}";\n`,
  );
}
