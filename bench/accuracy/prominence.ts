/** Agreement with people on clean speech, as `3pro evaluate` measures it. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type LoadedSet, voicesOf } from "../../scripts/models/speech-sets.js";
import { mean } from "../../src/common/statistics.js";
import type { Model } from "../../src/detection/methods.js";
import { serialiseModel } from "../../src/detection/model-file.js";
import { evaluate } from "../../src/evaluation/evaluate.js";
import type { EvaluateOptions } from "../../src/evaluation/options.js";
import type { Evaluation, MethodResult } from "../../src/evaluation/types.js";
import { trainPublished } from "../../src/prominence/published/model.js";
import { figure, printTable } from "../markdown.js";
import { inScratchFolder, labelledSets, MAIN_LANGUAGES, plusWithout } from "./left-out.js";

export async function printProminence(): Promise<void> {
  const sets = await labelledSets();
  const tested = sets.filter(({ focus }) => !focus);
  const results: Record<string, MethodResult>[] = [];
  for (const set of tested) {
    const plus = await plusWithout(set.language);
    const published = trainPublished(voicesOf(sets.filter(({ language }) => language !== set.language)), {});
    const { methods } = await evaluateOn(set, plus);
    const resultOf = async (model: Model, options?: EvaluateOptions) =>
      (await evaluateOn(set, model, options)).methods[model.method];
    results.push({
      "3PRO+, words": methods.plus,
      "3PRO+, audio alone": await resultOf(plus, { audioAlone: true }),
      "3PRO, word decoding": await resultOf(published),
      "3PRO, window decoding": await resultOf(published, { decoding: "window" }),
      "3PRO, audio alone": await resultOf(published, { audioAlone: true }),
      "Word duration": methods.duration,
    });
  }
  const main = results.filter((_, i) => MAIN_LANGUAGES.includes(tested[i].language));
  printTable(
    ["κ (AUC)", ...tested.map(({ name }) => name), "mean of de, nl, fr"],
    Object.keys(results[0]).map((row) => [
      row,
      ...results.map((result) => `${figure(result[row].kappa)} (${figure(result[row].auc)})`),
      figure(mean(main.map((result) => result[row].kappa)), 3),
    ]),
  );
}

export async function printAdapting(): Promise<void> {
  const sizes = ["no words", "25", "50", "100", "200", "400", "800"];
  const rows: string[][] = [];
  for (const set of (await labelledSets()).filter(({ focus, name }) => !focus && name !== "en-tobi")) {
    const { learningCurve = [] } = await evaluateOn(set, await plusWithout(set.language), { learningCurve: true });
    rows.push([set.name, ...learningCurve.map(({ kappa }) => figure(kappa))]);
  }
  printTable(["κ after labelling", ...sizes], rows);
}

function evaluateOn({ folder }: LoadedSet, model: Model, options?: EvaluateOptions): Promise<Evaluation> {
  return inScratchFolder(async (scratch) => {
    const path = join(scratch, "model.json");
    await writeFile(path, serialiseModel(model));
    const evaluation = await evaluate([folder], { reference: ["gold"], allLabelled: true, model: path, ...options });
    for (const { path, message } of evaluation.failures) console.error(`Left out ${path}: ${message}`);
    return evaluation;
  });
}
