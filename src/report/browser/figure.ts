/** An utterance's figure: one SVG a line, with every panel on the same time axis. */
import type { Span } from "../../common/span.js";
import { differencesOf, type Utterance } from "./content.js";
import { drawPitch, drawSound, drawSurprisal } from "./curves.js";
import { svg } from "./dom.js";
import { drawLabels, shortened } from "./labels.js";
import { GUTTER, type Layout, type Line, type Row } from "./layout.js";
import { drawAccents, drawPhraseEnds, drawUnit } from "./units.js";

const NAME_SIZE = 12;

export interface Figure {
  readonly lines: readonly SVGSVGElement[];
  /** In the order of the utterance's units. */
  readonly units: readonly SVGGElement[];
  /** Moves the playing cursor, or hides it. */
  showTime(time: number | undefined): void;
}

export function drawFigure(utterance: Utterance, layout: Layout, references: readonly string[]): Figure {
  const { rows, scale, width, lineHeight } = layout;
  const signals = utterance.signals();
  const lines = layout.lines.map((span) => ({ ...span, x: (time: number) => GUTTER + (time - span.start) * scale }));
  const cursor = svg("line", { class: "cursor", y1: rows.sound.top, y2: rows.time.top });
  const differences = differencesOf(utterance);
  const buttons: SVGGElement[] = [];

  const drawings = lines.map((line) => {
    const isLast = line === lines.at(-1);
    const units = utterance.units.slice(buttons.length).filter((unit) => isLast || unit.start < line.end);
    const drawn = units.map((unit) => drawUnit(unit, differences(unit), references, line, layout));
    buttons.push(...drawn);
    return svg(
      "svg",
      { width, height: lineHeight, viewBox: `0 0 ${width} ${lineHeight}`, role: "group" },
      ...drawn,
      svg(
        "g",
        { class: "overlay", "aria-hidden": "true" },
        drawFrame(utterance, references, line, layout),
        drawSound(signals, utterance.start, line, rows.sound),
        drawPitch(signals, line, rows.pitch),
        drawSurprisal(signals, line, rows.surprisal),
        drawAccents(units, line, rows.pitch),
        drawPhraseEnds(units, line, rows.phrases),
        drawLabels(units, line, rows.units),
        drawTimeAxis(line, scale, rows.time),
      ),
    );
  });

  function showTime(time: number | undefined): void {
    const holds = (span: Span) => time !== undefined && time >= span.start && time < span.end;
    const index = lines.findIndex(holds);
    cursor.remove();
    if (time === undefined || index < 0) return;
    cursor.setAttribute("transform", `translate(${lines[index].x(time)})`);
    drawings[index].append(cursor);
  }
  return { lines: drawings, units: buttons, showTime };
}

function drawFrame({ tier }: Utterance, references: readonly string[], line: Line, { rows }: Layout): SVGElement {
  const named: [Row, string][] = [
    [rows.sound, "Sound"],
    [rows.pitch, "F0 (Hz)"],
    [rows.surprisal, "Surprisal"],
    [rows.units, tier.unit === "word" ? "Words" : "Syllables"],
    [rows.marks, "Prominence"],
    ...rows.references.map((row, i): [Row, string] => [row, references[i]]),
    [rows.phrases, "Phrases"],
  ];
  const width = line.x(line.end) - GUTTER;
  const parts = named
    .filter(([row]) => row.height > 0)
    .flatMap(([{ top, height }, name]) => [
      svg("rect", { class: "frame", x: GUTTER, y: top, width, height }),
      svg("text", { class: "name", x: 0, y: top + height / 2 }, shortened(name, GUTTER - 6, NAME_SIZE)),
    ]);
  return svg("g", {}, ...parts);
}

function drawTimeAxis(line: Line, scale: number, { top }: Row): SVGElement {
  const step = [0.2, 0.5, 1, 2, 5, 10].find((seconds) => seconds * scale >= 70) ?? 60;
  const axis = svg("g", {}, svg("text", { class: "name", x: 0, y: top + 13 }, "Time (s)"));
  for (let tick = Math.ceil(line.start / step); tick * step <= line.end; tick++) {
    const x = line.x(tick * step);
    axis.append(
      svg("line", { class: "frame", x1: x, x2: x, y1: top, y2: top + 4 }),
      svg("text", { class: "tick", x, y: top + 13 }, (tick * step).toFixed(1)),
    );
  }
  return axis;
}
