/** An evaluation as tables for a terminal. */

import { groupBy } from "../common/group-by.js";
import { flagOf } from "../common/option-table.js";
import { argMax } from "../common/statistics.js";
import { type Column, counted, figure, table, tableOf } from "../common/text-table.js";
import { coverageText } from "../training/coverage.js";
import type { Agreement } from "./metrics/agreement.js";
import type {
  AnnotatorAgreement,
  Evaluation,
  Folds,
  KappaInterval,
  LearningPoint,
  MethodResult,
  Sweep,
  SweepPoint,
} from "./types.js";

type Row = MethodResult & { readonly name: string };

const MEASURES: readonly Column<Agreement>[] = [
  ["accuracy", ({ accuracy }) => figure(accuracy)],
  ["precision", ({ precision }) => figure(precision)],
  ["recall", ({ recall }) => figure(recall)],
  ["F", ({ f }) => figure(f)],
];
const INTERVAL: Column<{ readonly kappaInterval: KappaInterval }> = [
  "95% interval",
  ({ kappaInterval }) => intervalText(kappaInterval),
];
const UNION_KAPPA: Column<{ readonly union?: Agreement }> = ["union kappa", ({ union }) => figure(union?.kappa)];

export function evaluationText(evaluation: Evaluation): string {
  const { task, material, methods, annotators, sweeps = [], learningCurve } = evaluation;
  const rows = Object.entries(methods).map(([name, result]) => ({ ...result, name }));
  const sections = [
    coverageText(material, task === "boundaries"),
    ...(rows.length > 0 ? [methodTable(rows, evaluation), legend(rows, evaluation), confusionTable(rows)] : []),
    ...rows.map(threeLevelTable),
    ...rows.map(positionTable),
    annotators && annotatorTable(annotators, material.unit),
    ...sweeps.map(sweepTable),
    learningCurve && learningTable(learningCurve),
    evaluation.citation,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function methodTable(rows: readonly Row[], { comparisons }: Evaluation): string {
  const pOf = ({ name }: Row) => comparisons.find(({ first, second }) => first === rows[0].name && second === name)?.p;
  const pText = (p: number | undefined) => (p !== undefined && p < 0.001 ? "<0.001" : figure(p));
  return tableOf<Row>(
    rows,
    [
      ["method", ({ name }) => name],
      ["model", ({ model }) => model ?? "baseline"],
      ["top word", ({ topWord }) => figure(topWord)],
      ["kappa", ({ kappa }) => figure(kappa)],
      INTERVAL,
      UNION_KAPPA,
      ...MEASURES,
      ["AUC", ({ auc }) => figure(auc)],
      ["AUC without pause", ({ aucWithoutPause }) => figure(aucWithoutPause)],
      ["p", (row) => pText(pOf(row))],
    ],
    2,
  );
}

function legend(rows: readonly Row[], { folds, material: { focusUtterances } }: Evaluation): string {
  const lines = [`p: McNemar's test against ${rows[0].name}${focusUtterances ? ", on the top word" : ""}.`];
  if (focusUtterances) {
    lines.push(
      `top word: the share that is right, of the ${counted(focusUtterances, "utterance")} with one marked word.`,
    );
  }
  if (rows.some(({ model }) => model === "built-in" || model === "file")) {
    lines.push("built-in, file: scored as fitted. On the speech that a model was fitted to, this is not its accuracy.");
  }
  if (folds) lines.push(`folds: ${foldsText(folds)}`);
  if (rows[0].union) lines.push("The figures are means over the annotators; union kappa is against all their marks.");
  return lines.join("\n");
}

function foldsText({ by, count, speakers }: Folds): string {
  if (speakers)
    return `${count} folds by speaker, holding out ${speakers.map((names) => names.join(" + ")).join(", ")}.`;
  const division = by === "random" ? `${counted(count, "random split")} of the utterances` : `${count} folds by ${by}`;
  return `fitted and tested on different speech, in ${division}. The same voices may be on both sides.`;
}

function confusionTable(rows: readonly Row[]): string {
  return tableOf<Row>(
    rows.filter(({ baseline }) => !baseline),
    [
      ["confusion", ({ name }) => name],
      ["hits", ({ confusion }) => String(confusion[1][1])],
      ["misses", ({ confusion }) => String(confusion[1][0])],
      ["false alarms", ({ confusion }) => String(confusion[0][1])],
      ["correct rejections", ({ confusion }) => String(confusion[0][0])],
    ],
  );
}

function threeLevelTable({ name, threeLevels }: Row): string | undefined {
  if (!threeLevels) return undefined;
  const levels = ["none", "weak", "strong"];
  const body = threeLevels.confusion.map((counts, i) => [`reference ${levels[i]}`, ...counts.map(String)]);
  const heading = `Three levels, ${name}: kappa ${figure(threeLevels.kappa)}, accuracy ${figure(threeLevels.accuracy)}`;
  return `${heading}\n${table([["marked as", ...levels], ...body])}`;
}

function positionTable({ name, baseline, positions }: Row): string | undefined {
  if (!positions || baseline) return undefined;
  const { precision, recall, f, confusion } = positions;
  const body = confusion.flatMap((counts, i) =>
    counts.some(Boolean) ? [[`focus on word ${i + 1}`, ...counts.map(String)]] : [],
  );
  const heading = `By position, ${name}: macro precision ${figure(precision)}, recall ${figure(recall)}, F ${figure(f)}`;
  return `${heading}\n${table([["top word", ...confusion.map((_, i) => String(i + 1))], ...body])}`;
}

function intervalText(interval: KappaInterval): string {
  return interval.map((edge) => edge.toFixed(2)).join(" to ");
}

function annotatorTable({ kappa, kappaInterval, unsharedUnits, pairs }: AnnotatorAgreement, unit: string): string {
  const leftOut = unsharedUnits > 0 ? `, without ${counted(unsharedUnits, unit)} that only one of them judged` : "";
  return `The annotators agree with each other at kappa ${figure(kappa)} (95% interval ${intervalText(kappaInterval)})${leftOut}\n${tableOf(
    pairs,
    [
      ["pair", ({ first, second }) => `${first}, ${second}`],
      ["units", ({ units }) => String(units)],
      ["kappa", (pair) => figure(pair.kappa)],
      INTERVAL,
      ["accuracy", ({ accuracy }) => figure(accuracy)],
    ],
  )}`;
}

/** As in the paper's tables, λ and the window length show only their best value when something else varies too. */
function sweepTable({ decoding, parameters, points }: Sweep): string {
  const others = parameters.filter((key) => key !== "lambda" && key !== "window");
  const isReduced = others.length > 0 && others.length < parameters.length;
  const groups = groupBy(points, ({ values }) => (isReduced ? others : parameters).map((key) => values[key]).join());
  const rows = [...groups.values()].map((group) => group[argMax(group.map(({ kappa }) => kappa))]);
  const best = rows[argMax(rows.map(({ kappa }) => kappa))];
  const columns: Column<SweepPoint>[] = [
    ...parameters.map((key): Column<SweepPoint> => [flagOf(key).slice(2), ({ values }) => String(values[key])]),
    ["kappa", ({ kappa }) => figure(kappa)],
    UNION_KAPPA,
    ...MEASURES,
    ["", (point) => (point === best ? "best" : "")],
  ];
  const choice = isReduced ? `, each row at its best ${parameters.at(-1)} for these labels` : "";
  return `3pro with ${decoding} decoding${choice}\n${tableOf(rows, columns, parameters.length)}`;
}

function learningTable(points: readonly LearningPoint[]): string {
  return `plus, adapted to some labels and tested on others\n${tableOf(
    points,
    [
      ["labelled words", ({ words }) => String(words)],
      ["kappa", ({ kappa }) => figure(kappa)],
      ["lowest", ({ lowest }) => figure(lowest)],
      ["highest", ({ highest }) => figure(highest)],
    ],
    0,
  )}`;
}
