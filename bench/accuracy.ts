/** `npm run accuracy -- [SPEECH_FOLDER]`: the tables of docs/accuracy.md. No row is scored on data that it was fitted to. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fitPlus } from "../scripts/models/fit-plus.js";
import { type LoadedSet, loadSets, SPEECH_FOLDER } from "../scripts/models/speech-sets.js";
import { argMax, mean } from "../src/common/statistics.js";
import type { Model } from "../src/detection/methods.js";
import { serialiseModel } from "../src/detection/model-file.js";
import { evaluate } from "../src/evaluation/evaluate.js";
import { Marker } from "../src/evaluation/marking.js";
import type { EvaluateOptions } from "../src/evaluation/options.js";
import type { MethodResult } from "../src/evaluation/types.js";
import { trainPublished } from "../src/prominence/published/model.js";
import { casesOf, focusOf } from "../src/training/cases.js";
import { DEGRADATIONS, writeDegraded } from "./degradations.js";
import { printTable } from "./markdown.js";
import { pitchErrors } from "./pitch-errors.js";

const FOCUS_FOLDS = 4;
/** The mean is over the first three: German, Dutch and French. */
const MAIN_SETS = 3;

const scratch = await mkdtemp(join(tmpdir(), "3pro-accuracy-"));
const sets = await loadSets();
const figure = (value: number) => value.toFixed(2).replace(/^(-?)0/, "$1");
try {
  await printProminence(sets.filter(({ focus }) => !focus));
  await printFocus(sets.filter(({ focus }) => focus));
  const { gross, voicing } = await pitchErrors(join(SPEECH_FOLDER, "pitch-fda"));
  console.log(`Pitch: gross error ${(100 * gross).toFixed(2)}%, voicing error ${(100 * voicing).toFixed(2)}%`);
} finally {
  await rm(scratch, { recursive: true });
}

async function saved(name: string, model: Model): Promise<string> {
  const path = join(scratch, `${name}.json`);
  await writeFile(path, serialiseModel(model));
  return path;
}

async function modelsWithout(isLeftOut: (set: LoadedSet) => boolean) {
  const rest = sets.filter((set) => !isLeftOut(set));
  const voices = rest.flatMap(({ examples }) => examples.map(({ voice }) => voice));
  return { plus: await saved("plus", fitPlus(rest)), published: await saved("published", trainPublished(voices, {})) };
}

async function run(folder: string, options: EvaluateOptions) {
  const evaluation = await evaluate([folder], { reference: ["gold"], allLabelled: true, ...options });
  for (const { path, message } of evaluation.failures) console.error(`Left out ${path}: ${message}`);
  return evaluation;
}

async function printProminence(tested: readonly LoadedSet[]): Promise<void> {
  const results: Record<string, MethodResult>[] = [];
  const curves: string[][] = [];
  for (const { name, language } of tested) {
    const folder = join(SPEECH_FOLDER, name);
    const { plus, published } = await modelsWithout((set) => set.language === language);
    const { methods, learningCurve = [] } = await run(folder, { model: plus, learningCurve: name !== "en-tobi" });
    const rows: Record<string, MethodResult> = { "3PRO+, words": methods.plus };
    for (const [condition, filter] of Object.entries(DEGRADATIONS)) {
      const degraded = await writeDegraded(folder, join(scratch, condition, name), filter);
      rows[`3PRO+, words, ${condition}`] = (await run(degraded, { model: plus })).methods.plus;
    }
    rows["3PRO+, audio alone"] = (await run(folder, { model: plus, audioAlone: true })).methods.plus;
    rows["3PRO, word decoding"] = (await run(folder, { model: published })).methods["3pro"];
    rows["3PRO, window decoding"] = (await run(folder, { model: published, decoding: "window" })).methods["3pro"];
    rows["3PRO, audio alone"] = (await run(folder, { model: published, audioAlone: true })).methods["3pro"];
    results.push({ ...rows, "Word duration": methods.duration });
    if (learningCurve.length > 0) curves.push([name, ...learningCurve.slice(0, 7).map(({ kappa }) => figure(kappa))]);
  }
  printTable(
    ["κ (AUC)", ...tested.map(({ name }) => name), "mean of de, nl, fr"],
    Object.keys(results[0]).map((row) => [
      row,
      ...results.map((result) => `${figure(result[row].kappa)} (${figure(result[row].auc)})`),
      mean(results.slice(0, MAIN_SETS).map((result) => result[row].kappa))
        .toFixed(3)
        .slice(1),
    ]),
  );
  printTable(["κ after labelling", "no words", "25", "50", "100", "200", "400", "800"], curves);
}

async function printFocus(tested: readonly LoadedSet[]): Promise<void> {
  // A set with a single voice is divided by recording.
  const foldOf = ({ examples }: LoadedSet, index: number) => {
    const speakers = [...new Set(examples.map(({ speaker }) => speaker))];
    return (speakers.length > 1 ? speakers.indexOf(examples[index].speaker) : index) % FOCUS_FOLDS;
  };
  const hits: number[][] = tested.map(() => []);
  for (let fold = 0; fold < FOCUS_FOLDS; fold++) {
    const others = (set: LoadedSet) => ({ ...set, examples: set.examples.filter((_, i) => foldOf(set, i) !== fold) });
    const model = fitPlus(sets.map((set) => (set.focus ? others(set) : set)));
    for (const [i, set] of tested.entries()) {
      const cases = casesOf(
        set.examples.filter((_, index) => foldOf(set, index) === fold),
        {},
      ).filter((test) => focusOf(test) >= 0);
      const marks = await new Marker({}).mark(model, { focus: true }, cases);
      hits[i].push(...cases.map((test, j) => Number(argMax(marks[j].map(({ score }) => score)) === focusOf(test))));
    }
  }
  const unseen: Readonly<Record<string, MethodResult>>[] = [];
  for (const set of tested) {
    const { plus } = await modelsWithout((other) => other === set);
    unseen.push((await run(join(SPEECH_FOLDER, set.name), { model: plus, focus: true })).methods);
  }
  const topWords = (method: string) => unseen.map((methods) => figure(methods[method].topWord ?? 0));
  printTable(
    ["Top word right", ...tested.map(({ name }) => name)],
    [
      ["3PRO+, speaker left out", ...hits.map((own) => figure(mean(own)))],
      ["3PRO+, whole set left out", ...topWords("plus")],
      ["3PRO", ...topWords("3pro")],
      ["Word duration", ...topWords("duration")],
    ],
  );
}
