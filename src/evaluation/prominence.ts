/** Agreement with people's labels, beside the baselines (sections 2.6, 3.2 and 4 of the 3PRO paper). */
import { DEFAULT_COUNTS } from "../detection/methods.js";
import type { Progress } from "../speech/voice.js";
import { casesOf } from "../training/cases.js";
import { checkLabels } from "../training/coverage.js";
import { loadExamples } from "../training/examples.js";
import { baselineMarks } from "./baselines.js";
import { checkWords, mixedUnitsNote, uncheckedNote } from "./checks.js";
import { type ComparedMethod, comparedMethods, optionsFor } from "./compared-methods.js";
import type { Experiment } from "./experiment.js";
import { describeFolds, type Fold, makeFolds } from "./folds.js";
import { learningCurve, learningPoint } from "./learning-curve.js";
import { Marker } from "./marking.js";
import type { Marks } from "./marks.js";
import { compareMethods, measuresOf } from "./metrics/measures.js";
import type { EvaluateOptions } from "./options.js";
import { gridsOf } from "./sweep/grids.js";
import { runSweeps } from "./sweep/sweep.js";
import type { MethodResult } from "./types.js";

export async function prominenceExperiment(given: EvaluateOptions): Promise<Experiment> {
  const { compared, options } = await comparedMethods(given);
  const grids = gridsOf(options);
  const allSpeech = compared.some(({ method, model }) => method === "3pro" && !model);

  return async (inputs, runStage) => {
    const corpus = await runStage("Reading", (progress) => loadExamples(inputs, { ...options, allSpeech }, progress));
    const cases = casesOf(corpus.examples, options);
    checkLabels(cases, options);
    checkWords(cases, grids, options);

    const division =
      options.learningCurve || compared.some(({ model }) => !model)
        ? makeFolds(cases, corpus.speech, options)
        : undefined;
    const folds = division?.folds ?? [{ training: [], speech: [], test: cases }];
    // Every row of the table is measured on these, so that the rows can be compared.
    const tests = folds.flatMap(({ test }) => test);
    const marker = new Marker(options);
    const marks = await runStage("Scoring", (progress) => markAll(compared, folds, marker, options, progress));

    const methods: Record<string, MethodResult> = {};
    for (const [name, own] of marks) {
      const row = compared.find((candidate) => candidate.name === name);
      const measures = measuresOf(tests, own, { ...options, levels: row?.options.levels });
      methods[name] = { ...measures, baseline: !row, model: row?.origin };
    }
    const plus = options.learningCurve && compared.find(({ name }) => name === "plus");
    const curve =
      plus && (await runStage("Adapting", (progress) => learningCurve(plus, folds, marker, options, progress)));
    const published = grids.length > 0 && compared.findLast(({ method }) => method === "3pro");
    const sweeps =
      published && (await runStage("Sweeping", (progress) => runSweeps(grids, published, folds, options, progress)));

    const findings = {
      ...(division && { folds: describeFolds(division) }),
      methods,
      comparisons: compareMethods(tests, marks, options),
      ...(sweeps && { sweeps }),
      ...(curve && { learningCurve: [learningPoint(0, [methods.plus.kappa]), ...curve] }),
    };
    const notes = [...corpus.notes, ...mixedUnitsNote(corpus, options), ...uncheckedNote(corpus)];
    return { options, labelled: { ...corpus, notes }, cases, findings };
  };
}

async function markAll(
  compared: readonly ComparedMethod[],
  folds: readonly Fold[],
  marker: Marker,
  options: EvaluateOptions,
  progress: Progress,
): Promise<Map<string, Marks>> {
  const tests = folds.flatMap(({ test }) => test);
  const marks = new Map<string, Marks>();
  const fitted = compared.filter(({ model }) => !model);
  for (const row of compared) {
    const report = (share: number) => progress((fitted.indexOf(row) + share) / fitted.length);
    const marking = row.model ? marker.mark(row.model, row.options, tests) : marker.markByFolds(row, folds, report);
    marks.set(row.name, await marking);
  }
  const published = marks.get("3pro") ?? (await marker.mark(DEFAULT_COUNTS, optionsFor("3pro", options), tests));
  return new Map([...marks, ...Object.entries(baselineMarks(tests, published, options))]);
}
