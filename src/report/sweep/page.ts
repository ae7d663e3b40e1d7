/** The page of `evaluate --plot`: κ over each sweep, and the learning curve. It needs no script. */
import { basename, resolve } from "node:path";
import { argMax } from "../../common/statistics.js";
import { counted } from "../../common/text-table.js";
import type { Evaluation, LearningPoint, Sweep, SweepPoint, SweptParameter } from "../../evaluation/types.js";
import { escapeHtml, PAGE_END, pageStart } from "../html.js";
import { type Chart, drawChart, strokeOf } from "./chart.js";
import style from "./sweep.css?raw";

const NAMES: Readonly<Record<SweptParameter, string>> = {
  lambda: "threshold λ",
  window: "window L (s)",
  codebookSize: "codebook size Q",
  order: "order n",
  tracks: "features",
};

const MOST_NAMED = 5;

/** `paths` are the inputs as the user named them. */
export function sweepPage(evaluation: Evaluation, paths: readonly string[]): string {
  const { sweeps = [], learningCurve, methods, citation } = evaluation;
  const referencesTo = (...names: string[]) =>
    names.filter((name) => name in methods).map((name) => ({ name, kappa: methods[name].kappa }));
  return [
    pageStart("3PRO evaluation", style),
    "<h1>Agreement with the reference</h1>\n",
    `<p class="corpus">${escapeHtml(describeCorpus(evaluation, paths))}</p>\n`,
    sweeps.length > 0 ? `<p class="overall">${escapeHtml(describeBest(sweeps))}</p>\n` : "",
    `<p class="citation">${escapeHtml(citation)}</p>\n`,
    ...sweeps.map((sweep) => sweepFigure(sweep, referencesTo("plus", "duration"))),
    learningCurve ? learningFigure(learningCurve, referencesTo("duration")) : "",
    PAGE_END,
  ].join("");
}

function describeCorpus({ material }: Evaluation, paths: readonly string[]): string {
  const { recordings, units, unit, reference } = material;
  const names = [...new Set(paths.map((path) => basename(resolve(path))))];
  const named = names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? " and others" : "");
  return `Corpus: ${named}. ${counted(units, unit)} in ${counted(recordings, "recording")}, against ${reference}.`;
}

function describeBest(sweeps: readonly Sweep[]): string {
  const tops = sweeps.map(({ points }) => points[argMax(points.map(({ kappa }) => kappa))]);
  const best = argMax(tops.map(({ kappa }) => kappa));
  const { decoding, parameters } = sweeps[best];
  const setting = `${decoding} decoding, ${settingOf(tops[best], parameters)}`;
  return `Best overall: κ = ${tops[best].kappa.toFixed(2)}, with ${setting}. It was chosen on these labels, so expect less on others.`;
}

/** The last parameter runs along x, the one before it gives the lines, and the rest give the panels. */
function sweepFigure({ decoding, parameters, points }: Sweep, references: Chart["references"]): string {
  const along = parameters[parameters.length - 1];
  const [byPanel, byLine] = [parameters.slice(0, -2), parameters.slice(-2, -1)];
  const lines = settingsIn(points, byLine);
  const kappas = points.map(({ kappa }) => kappa);
  const charts = settingsIn(points, byPanel).map((title) => {
    const inPanel = points.filter((point) => settingOf(point, byPanel) === title);
    const series = lines.map((line) =>
      inPanel
        .filter((point) => settingOf(point, byLine) === line)
        .map(({ values, kappa }) => ({ x: values[along] ?? "", kappa })),
    );
    return drawChart({ title, xName: NAMES[along], series, references, kappas });
  });
  const best = points[argMax(kappas)];
  const caption = `The highest κ is ${best.kappa.toFixed(2)}, with ${settingOf(best, parameters)}.`;
  const rows = points
    .toSorted((a, b) => b.kappa - a.kappa)
    .map((point) => [
      ...parameters.map((parameter) => String(point.values[parameter])),
      ...[point.kappa, point.accuracy, point.precision, point.recall, point.f].map((value) => value.toFixed(3)),
    ]);
  const columns = [...parameters.map((parameter) => NAMES[parameter]), "κ", "accuracy", "precision", "recall", "F"];
  return (
    figure(`3PRO, ${decoding} decoding`, caption, charts, byLine.length > 0 ? legendOf(lines) : "") +
    table("Every setting, the best first", columns, rows)
  );
}

function learningFigure(curve: readonly LearningPoint[], references: Chart["references"]): string {
  const points = curve.map(({ words, kappa, lowest, highest }) => ({
    x: words,
    kappa,
    range: [lowest, highest] as const,
  }));
  const kappas = points.flatMap(({ range }) => range);
  const chart = drawChart({ title: "", xName: "labelled words", series: [points], references, kappas });
  const caption = "The mean, lowest and highest κ over random choices of words. With none, it is the built-in model.";
  const rows = curve.map(({ words, kappa, lowest, highest }) => [
    String(words),
    ...[kappa, lowest, highest].map((value) => value.toFixed(3)),
  ]);
  return (
    figure("3PRO+, adapted to your labels", caption, [chart]) +
    table("The learning curve", ["labelled words", "mean κ", "lowest", "highest"], rows)
  );
}

function settingOf({ values }: SweepPoint, parameters: readonly SweptParameter[]): string {
  return parameters.map((parameter) => `${NAMES[parameter]} = ${values[parameter]}`).join(", ");
}

function settingsIn(points: readonly SweepPoint[], parameters: readonly SweptParameter[]): string[] {
  return [...new Set(points.map((point) => settingOf(point, parameters)))];
}

function legendOf(names: readonly string[]): string {
  const sample = (index: number) => `<g ${strokeOf(index)}><polyline points="1,5 35,5"/></g>`;
  const entries = names.map(
    (name, index) => `<li><svg width="36" height="10">${sample(index)}</svg>${escapeHtml(name)}</li>`,
  );
  return `<ul class="legend">${entries.join("")}</ul>`;
}

function figure(heading: string, caption: string, charts: readonly string[], legend = ""): string {
  return `<figure>
<figcaption><h2>${heading}</h2><p>${escapeHtml(caption)}</p></figcaption>
${legend}<div class="panels">${charts.join("\n")}</div>
</figure>
`;
}

function table(caption: string, columns: readonly string[], rows: readonly (readonly string[])[]): string {
  const row = (tag: "th" | "td", cells: readonly string[]) =>
    `<tr>${cells.map((cell) => `<${tag} class="number">${escapeHtml(cell)}</${tag}>`).join("")}</tr>\n`;
  return `<div class="values" role="region" tabindex="0" aria-label="${caption}"><table>
<caption>${caption}</caption>
<thead>${row("th", columns)}</thead>
<tbody>${rows.map((cells) => row("td", cells)).join("")}</tbody>
</table></div>
`;
}
