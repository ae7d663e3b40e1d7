/** Where things go in the figure. Lengths are inches, as in Praat's Picture window. */
import { durationOf, type Interval, midpointOf, type Span } from "../../../common/span.js";
import { argMin, clamp, sum } from "../../../common/statistics.js";
import { widthOf } from "./labels.js";

/** The panels' left edge and width. With its margins, the figure fills the text width of a page. */
export const LEFT = 0.65;
export const WIDTH = 5.75;
export const FONT_SIZE = 9;

const ROW_SECONDS = 6;
/** The panels' relative height with one row, two rows and so on. Praat's page ends at 12 inches. */
export const PANEL_SCALES = [1.4, 1.15, 1, 1, 0.88];
const MOST_ROWS = PANEL_SCALES.length;
export const LONGEST_FIGURE = ROW_SECONDS * MOST_ROWS;
/** The share of a row that its words may fill before they stray too far from their places. */
const FULLEST = 0.75;

/** Rows of about equal length, broken between words and, where one is near, in a pause. */
export function breakIntoRows(span: Span, words: readonly Interval[]): Span[] {
  const textWidth = sum(words.map(({ label }) => widthOf(label, FONT_SIZE)));
  const needed = Math.max(durationOf(span) / ROW_SECONDS, textWidth / (FULLEST * WIDTH));
  const count = clamp(Math.ceil(needed), 1, MOST_ROWS);
  const length = durationOf(span) / count;
  const gaps = words.slice(1).map((word, i) => ({ start: words[i].end, end: word.start }));
  const breaks = Array.from({ length: count - 1 }, (_, i) => {
    const ideal = span.start + (i + 1) * length;
    const times = gaps.map((gap) =>
      clamp(ideal, Math.min(gap.start + 0.1, midpointOf(gap)), Math.max(gap.end - 0.1, midpointOf(gap))),
    );
    const costs = times.map((time, j) => Math.abs(time - ideal) - 2 * Math.min(durationOf(gaps[j]), 0.3));
    const best = times[argMin(costs)];
    return Math.abs(best - ideal) < length / 3 ? best : ideal;
  });
  return [span.start, ...breaks].map((start, i) => ({ start, end: breaks[i] ?? span.end }));
}
