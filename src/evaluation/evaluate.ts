/** Agreement with people's labels, beside the baselines (sections 2.6, 3.2 and 4 of the 3PRO paper). */

import { checkOptions, givenKeys } from "../common/option-table.js";
import { settingsText } from "../common/option-text.js";
import { VERSION } from "../common/version.js";
import { DEFAULT_COUNTS } from "../detection/methods.js";
import type { Progress } from "../speech/voice.js";
import { isPairwise } from "../training/annotators.js";
import { casesOf } from "../training/cases.js";
import { checkLabels, coverageOf } from "../training/coverage.js";
import { loadExamples } from "../training/examples.js";
import { type RunStage, silently } from "../training/stages.js";
import { baselineMarks } from "./baselines.js";
import { checkWords, mixedUnitsNote, uncorrectedNote } from "./checks.js";
import { type ComparedMethod, comparedMethods, optionsFor } from "./compared-methods.js";
import { type Fold, makeFolds } from "./folds.js";
import { learningCurve, learningPoint } from "./learning-curve.js";
import { Marker } from "./marking.js";
import type { Marks } from "./marks.js";
import { annotatorAgreement, compareMethods, measuresOf } from "./metrics/measures.js";
import { EVALUATE_OPTIONS, type EvaluateOptions } from "./options.js";
import { gridsOf } from "./sweep/grids.js";
import { runSweeps } from "./sweep/sweep.js";
import type { Evaluation, MethodResult } from "./types.js";

/** A file that cannot be read is left out, and listed in `failures`. */
export async function evaluate(
  paths: readonly string[],
  given: EvaluateOptions,
  runStage: RunStage = silently,
): Promise<Evaluation> {
  checkOptions(EVALUATE_OPTIONS, given);
  const { compared, options } = await comparedMethods(given);
  const grids = gridsOf(options);
  const labelled = await runStage("Reading", (progress) => loadExamples(paths, options, progress));
  const cases = casesOf(labelled.examples, options);
  checkLabels(cases, options);
  checkWords(cases, grids, options);

  const division =
    options.learningCurve || compared.some(({ model }) => !model) ? makeFolds(cases, options) : undefined;
  const folds = division?.folds ?? [{ training: [], test: cases }];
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
  const [firstMarks] = marks;
  const names = options.reference ?? [];
  const annotators = annotatorAgreement(
    names,
    names.map((_, i) => cases.flatMap(({ byAnnotator }) => byAnnotator[i])),
  );
  return {
    citation: citationOf(options),
    material: {
      ...coverageOf(cases, labelled, options),
      ...(isPairwise(options) && { reference: `each of tiers "${names.join('", "')}"` }),
    },
    ...(division && { folds: { by: division.by, count: folds.length } }),
    methods,
    comparisons: compareMethods(tests, marks, options),
    ...(annotators && { annotators }),
    ...(sweeps && { sweeps }),
    ...(curve && { learningCurve: [learningPoint(0, [methods.plus.kappa]), ...curve] }),
    notes: [...labelled.notes, ...mixedUnitsNote(labelled, options), ...uncorrectedNote(tests, firstMarks, options)],
    failures: labelled.failures,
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

function citationOf(options: EvaluateOptions): string {
  const settings = givenKeys(EVALUATE_OPTIONS, options).map(
    (key) => [key, options[key as keyof EvaluateOptions]] as const,
  );
  return `3PRO ${VERSION}; evaluate; ${settingsText(settings)}`;
}
