/** The figure as commands for Praat's Picture window: waveform, pitch, scores and words, like the paper's Fig. 3. */

import { overlapping } from "../../../annotation/tier-content.js";
import { multiplesOf, roundStep } from "../../../common/rounding.js";
import { durationOf, type Interval, type Level, overlapOf, type Span } from "../../../common/span.js";
import { clamp, maximum } from "../../../common/statistics.js";
import { call, type Script } from "../script.js";
import { breakIntoRows, FONT_SIZE, LEFT, PANEL_SCALES, WIDTH } from "./layout.js";
import { pitchPanel, probabilityPanel, surprisalPanel, waveformPanel, wordPanel } from "./panels.js";
import { bar, CURVE_PEN, dashed, markBar, pen, segment, shade } from "./pen.js";
import type { Figure, Panel, Row } from "./types.js";

const LEGEND_TOP = 0.08;
const LEGEND_HEIGHT = 0.26;
const AXIS_HEIGHT = 0.3;

export function drawFigure(figure: Figure): Script {
  const spans = breakIntoRows(figure.span, figure.units);
  const rowSeconds = maximum(spans.map(durationOf));
  const scale = PANEL_SCALES[spans.length - 1];
  const script = [...prepare(figure), ...legend(figure)];
  let top = LEGEND_TOP + LEGEND_HEIGHT;
  for (const span of spans) {
    const row = {
      ...span,
      width: (WIDTH * durationOf(span)) / rowSeconds,
      units: partsIn(figure.units, span),
      sentences: partsIn(figure.sentences, span),
    };
    const panels = [
      waveformPanel(row, scale),
      pitchPanel(figure, row, scale),
      surprisalPanel(figure, row, scale),
      ...(hasProbabilities(figure) ? [probabilityPanel(figure, row, scale)] : []),
      wordPanel(row, rowSeconds > 4 ? FONT_SIZE - 1 : FONT_SIZE),
    ];
    for (const panel of panels) {
      script.push(...framed(panel, row, top));
      top += panel.height;
    }
    script.push(...timeAxis(row, roundStep(rowSeconds, 12)));
    top += AXIS_HEIGHT;
  }
  return [...script, call("Text bottom", true, "Time (s)"), ...finish(top + 0.12)];
}

/** The intervals cut to a row. One that lies mostly elsewhere loses its label. */
function partsIn<T extends Interval>(intervals: readonly T[], row: Span): T[] {
  return overlapping(intervals, row).map((interval) => ({
    ...interval,
    start: Math.max(interval.start, row.start),
    end: Math.min(interval.end, row.end),
    label: overlapOf(interval, row) >= 0.5 * Math.min(durationOf(interval), durationOf(row)) ? interval.label : "",
  }));
}

/** Leaves the stretch of sound selected, for the waveform panels to draw. */
function prepare({ span, sound, erase }: Figure): Script {
  const shape = sound.isLong ? [] : ["rectangular", 1];
  return [
    "picture$ = Picture info",
    ...(erase ? ["Erase all"] : []),
    "Times",
    call("Font size", FONT_SIZE),
    "Solid line",
    call("selectObject", sound.id),
    `part = ${call("Extract part", span.start - sound.shift, span.end - sound.shift, ...shape, true)}`,
    `waveform = ${sound.channel ? call("Extract one channel", sound.channel) : "Convert to mono"}`,
    call("Shift times by", sound.shift),
    "Subtract mean",
    call("Scale peak", 0.92),
  ];
}

/** Gives the user's font back, and selects the whole figure, ready to be saved or copied. */
function finish(bottom: number): Script {
  return [
    "removeObject: part, waveform",
    'do (extractWord$ (picture$, "Font:"))',
    'Font size: extractNumber (picture$, "Font size:")',
    ...pen("Black", 1),
    call("Select outer viewport", 0, LEFT + WIDTH + 0.15, 0, bottom),
  ];
}

function framed({ height, range, script }: Panel, row: Row, top: number): Script {
  return [
    call("Select inner viewport", LEFT, LEFT + row.width, top, top + height),
    call("Axes", row.start, row.end, ...range),
    ...row.units.flatMap(({ level, start, end }) => shade(level, start, end, ...range)),
    ...script,
    ...pen("Black", 0.8),
    call("Draw rectangle", row.start, row.end, ...range),
  ];
}

function timeAxis({ start, end }: Span, step: number): Script {
  return multiplesOf(step, start, end).map((time) =>
    call("One mark bottom", clamp(time, start, end), false, true, false, String(time)),
  );
}

function hasProbabilities({ units }: Figure): boolean {
  return units.some(({ probability }) => probability !== undefined);
}

function legend(figure: Figure): Script {
  const { units, threshold } = figure;
  const hasWeak = units.some(({ level }) => level === 1);
  const swatch = (level: Level) => (left: number, right: number) => [
    ...shade(level, left, right, 0.3, 0.7),
    ...markBar(level, left, right, 0.7, 0.15),
  ];
  const entries: [isShown: boolean, text: string, symbol: (left: number, right: number) => Script][] = [
    [true, hasWeak ? "strong" : "prominent", swatch(2)],
    [hasWeak, "weak", swatch(1)],
    [true, "surprisal %Y(%t)", (left, right) => [...CURVE_PEN, segment(left, 0.5, right, 0.5)]],
    [hasProbabilities(figure), "probability %p", (left, right) => bar(left, right, 0.3, 0.7)],
    [threshold !== undefined, "threshold", (left, right) => dashed(left, right, 0.5)],
  ];
  return [
    call("Select inner viewport", LEFT, LEFT + WIDTH, LEGEND_TOP, LEGEND_TOP + LEGEND_HEIGHT),
    call("Axes", 0, WIDTH, 0, 1),
    ...entries
      .filter(([isShown]) => isShown)
      .flatMap(([, text, symbol], i) => {
        const left = (i * WIDTH) / entries.length;
        return [...symbol(left, left + 0.2), "Black", call("Text", left + 0.26, "left", 0.5, "half", text)];
      }),
  ];
}
