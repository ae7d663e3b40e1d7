/** The strips of one row. `scale` is their relative height. */

import { multiplesOf, roundStep } from "../../../common/rounding.js";
import { durationOf, type Span } from "../../../common/span.js";
import { clamp, maximum, quantile } from "../../../common/statistics.js";
import { type FrameTracks, framesOf, timeOfFrame } from "../../../signal/tracks.js";
import { call, type Script } from "../script.js";
import { arrangeLabels, widthOf } from "./labels.js";
import { BLUE, bar, CURVE_PEN, dashed, LIGHT_GREY, markBar, pen, plain, segment } from "./pen.js";
import type { Figure, Panel, Row } from "./types.js";

/** A larger step between two frames is a jump of the voice or the tracker, and is not drawn as a glide. */
const LARGEST_PITCH_RATIO = 1.3;
const MARK_HEIGHT = 0.04;
const LINE_HEIGHT = 0.13;

export function waveformPanel(row: Row, scale: number): Panel {
  const script = [
    ...boundaries(row, -1, 1),
    ...pen("Black", 0.6),
    call("Draw", row.start, row.end, -1, 1, false, "Curve"),
  ];
  return { height: 0.4 * scale, range: [-1, 1], script };
}

/** Only the voice's own pitch is drawn, not that of other people or noises between its utterances. */
export function pitchPanel({ tracks, curve, span }: Figure, row: Row, scale: number): Panel {
  const { from, to } = framesOf(tracks, span);
  const isVoiced = (frame: number) => tracks.f0[frame] > 0 && !Number.isNaN(curve[frame]);
  const voiced = tracks.f0.subarray(from, to).filter((_, i) => isVoiced(from + i));
  const [least, most] = voiced.length > 0 ? [quantile(voiced, 0.01), quantile(voiced, 0.995)] : [100, 200];
  const margin = Math.max(0.15 * (most - least), 10);
  const [low, high] = [Math.max(0, least - margin), most + margin];
  const joins = (frame: number) => {
    const [lower, higher] = tracks.f0.slice(frame, frame + 2).sort();
    return isVoiced(frame) && lower > low && higher < Math.min(high, LARGEST_PITCH_RATIO * lower);
  };
  // A mark at the very edge would collide with the next panel's.
  const marks = multiplesOf(roundStep(high - low, 4.5 * scale), low + margin / 2, high - margin / 2);
  const script = [
    ...boundaries(row, low, high),
    ...pen(BLUE, 2),
    ...contour(tracks, tracks.f0, row, joins),
    ...axis("%F_0 (Hz)", marks),
  ];
  return { height: 0.6 * scale, range: [low, high], script };
}

/** Each utterance has a scale of its own, so the axis has no numbers. */
export function surprisalPanel({ tracks, curve }: Figure, row: Row, scale: number): Panel {
  const range = [-0.05, 1.15] as const;
  const script = [
    ...boundaries(row, ...range),
    ...CURVE_PEN,
    ...contour(tracks, curve, row, (frame) => !Number.isNaN(curve[frame] + curve[frame + 1])),
    ...axis("%Y(%t)", []),
  ];
  return { height: 0.32 * scale, range, script };
}

export function probabilityPanel({ threshold }: Figure, row: Row, scale: number): Panel {
  const top = 1.15;
  const script = [
    ...boundaries(row, 0, top),
    ...row.units.flatMap(({ start, end, probability = 0 }) => bar(start, end, 0, clamp(probability, 0, 1))),
    ...(threshold === undefined ? [] : dashed(row.start, row.end, threshold)),
    ...axis("%p", [0, 0.5, 1]),
  ];
  return { height: 0.45 * scale, range: [0, top], script };
}

/** Prominent words are barred and bold, and weak ones italic, so the figure does not depend on colour. */
export function wordPanel(row: Row, largestFont: number): Panel {
  const inchesPerSecond = row.width / durationOf(row);
  const placeOf = (time: number) => (time - row.start) * inchesPerSecond;
  const labels = [...row.units, ...row.sentences.map((sentence) => ({ ...sentence, level: 0 }))]
    .map(({ start, end, label, level }) => ({
      text: label.trim().replace(/\s+/g, " "),
      left: placeOf(start),
      right: placeOf(end),
      level,
    }))
    .filter(({ text }) => text);
  const fontSize = Math.min(largestFont, row.width / maximum(labels.map(({ text }) => widthOf(text, 1))));
  const lines = arrangeLabels(labels, fontSize, row.width);
  const height = MARK_HEIGHT + 0.08 + LINE_HEIGHT * Math.max(1, lines.length);
  // Leaves a gap between the bars of neighbours.
  const inset = 0.006 / inchesPerSecond;
  const script = [
    ...row.units.flatMap(({ start, end, level }) => markBar(level, start + inset, end - inset, height, MARK_HEIGHT)),
    "Black",
    ...lines.flatMap((line, i) =>
      line.map(({ text, centre, level }) => {
        const styled = [plain(text), `%%${plain(text)}%`, `##${plain(text)}#`][level];
        const [x, y] = [row.start + centre / inchesPerSecond, 0.04 + (lines.length - i - 0.5) * LINE_HEIGHT];
        return call("Text special", x, "centre", y, "half", "Times", fontSize, "0", styled);
      }),
    ),
  ];
  return { height, range: [0, height], script };
}

function boundaries({ units }: Row, low: number, high: number): Script {
  const times = [...new Set(units.flatMap(({ start, end }) => [start, end]))];
  return [...pen(LIGHT_GREY, 0.8), ...times.map((time) => segment(time, low, time, high))];
}

/** A line from each frame that `joins` to the next. */
function contour(tracks: FrameTracks, values: Float32Array, span: Span, joins: (frame: number) => boolean): Script {
  const { from, to } = framesOf(tracks, span);
  return Array.from({ length: to - from - 1 }, (_, i) => from + i)
    .filter(joins)
    .map((frame) =>
      segment(timeOfFrame(tracks, frame), values[frame], timeOfFrame(tracks, frame + 1), values[frame + 1]),
    );
}

function axis(title: string, marks: readonly number[]): Script {
  return [
    ...pen("Black", 0.8),
    ...marks.map((value) => call("One mark left", value, false, true, false, String(value))),
    call("Text left", true, title),
  ];
}
