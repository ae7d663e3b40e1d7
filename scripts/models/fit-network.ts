/** Hands the examples to PyTorch. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { INPUTS } from "../../src/prominence/plus/network.js";
import { networkPath } from "./folds.js";
import { labelledExamples, taughtExamples } from "./network-examples.js";
import type { LoadedSet } from "./speech-sets.js";

type Files = Parameters<typeof taughtExamples>[0];

/** The language of a fold is left out of everything: the teacher, the labels and the transcribed speech. */
export async function fitNetwork(allSets: readonly LoadedSet[], allFiles: Files, fold?: string): Promise<void> {
  const isKept = ({ language }: { language: string }) => language !== fold;
  const sets = allSets.filter(isKept);
  const examples = taughtExamples(allFiles.filter(isKept), sets, fold);
  for (const set of sets) examples.push(...(await labelledExamples(set)));

  const folder = await mkdtemp(join(tmpdir(), "3pro-network-"));
  try {
    const described = examples.map(({ inputs, ...rest }) => ({ ...rest, count: inputs[0].length / INPUTS }));
    await writeFile(join(folder, "examples.json"), JSON.stringify(described));
    await writeFile(
      join(folder, "inputs.bin"),
      examples.flatMap(({ inputs }) => inputs),
    );
    const script = join(import.meta.dirname, "fit-network.py");
    await execa(process.env.PYTHON ?? "python3", ["-B", script, folder, networkPath(fold)], { stdio: "inherit" });
  } finally {
    await rm(folder, { recursive: true });
  }
}
