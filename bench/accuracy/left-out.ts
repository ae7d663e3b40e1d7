/** The labelled speech, and models fitted without one of its languages. Each is made once, when first needed. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withCopies } from "../../scripts/models/copies.js";
import { fitPlus } from "../../scripts/models/fit-plus.js";
import { readNetwork } from "../../scripts/models/folds.js";
import { type LoadedSet, loadSets } from "../../scripts/models/speech-sets.js";
import type { PlusModel } from "../../src/prominence/plus/model.js";
import { acousticModelOf } from "../../src/speech/aligner/acoustic-model.js";
import { type LabelledExample, loadExamples } from "../../src/training/examples.js";
import aligner from "../left-out/aligner.json";

/** It has heard no German, Dutch or French. */
export const LEFT_OUT_ALIGNER = acousticModelOf(aligner);

/** The headline figures are means over these. */
export const MAIN_LANGUAGES = ["de", "nl", "fr"];

let sets: Promise<LoadedSet[]> | undefined;
const models = new Map<string, PlusModel>();

export function labelledSets(): Promise<LoadedSet[]> {
  sets ??= loadSets().then(withCopies);
  return sets;
}

export async function mainSets(): Promise<LoadedSet[]> {
  return (await labelledSets()).filter(({ language }) => MAIN_LANGUAGES.includes(language));
}

export async function plusWithout(language: string): Promise<PlusModel> {
  const others = (await labelledSets()).filter((set) => set.language !== language);
  const model = models.get(language) ?? fitPlus(others, readNetwork(language));
  models.set(language, model);
  return model;
}

/** As `3pro detect` reads them, which refines loose word times and refuses those that do not fit. */
export async function examplesIn(folder: string, focus = false): Promise<readonly LabelledExample[]> {
  const { examples, failures } = await loadExamples([folder], { reference: ["gold"], allLabelled: true, focus });
  if (failures.length > 0) console.error(`Left out: ${failures.length} refused recordings of ${folder}.`);
  return examples;
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "3pro-accuracy-"));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}
