/** The page of `evaluate --plot`: κ over each sweep, and the learning curve. It needs no script. */
import { argMax } from "../common/statistics.js";
import type { Curves, LearningPoint, Sweep, SweepPoint, SweptParameter } from "../evaluation/types.js";
import { type Chart, drawChart, strokeOf } from "./chart.js";
import { escapeHtml, PAGE_END, pageStart } from "./html.js";
import style from "./sweep.css?raw";

const NAMES: Readonly<Record<SweptParameter, string>> = {
  lambda: "threshold λ",
  window: "window L (s)",
  codebookSize: "codebook size Q",
  order: "order n",
  tracks: "features",
};

export function sweepPage({ sweeps = [], learningCurve, methods, citation }: Curves): string {
  const referencesTo = (...names: string[]) =>
    names.filter((name) => name in methods).map((name) => ({ name, kappa: methods[name].kappa }));
  return [
    pageStart("3PRO evaluation", style),
    `<h1>Agreement with the reference</h1>\n<p class="citation">${escapeHtml(citation)}</p>\n`,
    ...sweeps.map((sweep) => sweepFigure(sweep, referencesTo("plus", "duration"))),
    learningCurve ? learningFigure(learningCurve, referencesTo("duration")) : "",
    PAGE_END,
  ].join("");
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
  return figure(`3PRO, ${decoding} decoding`, caption, charts, byLine.length > 0 ? legendOf(lines) : "");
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
  return figure("3PRO+, adapted to your labels", caption, [chart]);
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
