/** Hands the examples to PyTorch. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { INPUTS } from "../../src/prominence/plus/network.js";
import { FOLDS, networkPath } from "./folds.js";
import type { NetworkExample } from "./network-examples.js";

/** Writes the network that has heard everything, and one for each fold. */
export async function fitNetworks(examples: readonly NetworkExample[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "3pro-network-"));
  try {
    await writeExamples(examples, folder);
    const script = join(import.meta.dirname, "fit-network.py");
    for (const fold of ["all", ...FOLDS])
      await execa(process.env.PYTHON ?? "python3", ["-B", script, folder, fold, networkPath(fold)], {
        stdio: "inherit",
      });
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function writeExamples(examples: readonly NetworkExample[], folder: string): Promise<void> {
  const described = examples.map(({ inputs, ...rest }) => ({
    ...rest,
    shape: [inputs.length, inputs[0].length / INPUTS, INPUTS],
  }));
  await writeFile(join(folder, "examples.json"), JSON.stringify(described));
  await writeFile(
    join(folder, "inputs.bin"),
    examples.flatMap(({ inputs }) => inputs),
  );
}
