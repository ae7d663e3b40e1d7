/** Puts each word's label under that word, in fast speech too. Lengths are inches from the row's left edge. */
import { clamp, sum } from "../../../common/statistics.js";

export interface Label {
  readonly text: string;
  /** Where its word lies. */
  readonly left: number;
  readonly right: number;
  /** Above 0 for a prominent word, whose label must stay under its mark. */
  readonly level: number;
}

export type Placed<T extends Label> = T & { readonly centre: number };

/** How far the centre of any other label may lie outside its word. */
const LEEWAY = 0.16;

/** One line if every label can stay with its word; else those that would collide drop to a second line. */
export function arrangeLabels<T extends Label>(labels: readonly T[], fontSize: number, room: number): Placed<T>[][] {
  const oneLine = spread(labels, fontSize, room);
  const hasStayed = ({ left, right, centre, level }: Placed<T>) =>
    Math.abs(centre - (left + right) / 2) <= (right - left) / 2 + (level > 0 ? 0 : LEEWAY);
  if (oneLine.every(hasStayed)) return [oneLine];
  const lines: T[][] = [[], []];
  const reached = [-Infinity, -Infinity];
  for (const label of labels) {
    const [centre, half] = [(label.left + label.right) / 2, widthOf(label.text, fontSize) / 2];
    const line = reached[0] <= Math.max(centre - half + LEEWAY / 4, reached[1]) ? 0 : 1;
    lines[line].push(label);
    reached[line] = centre + half;
  }
  return lines.filter((line) => line.length > 0).map((line) => spread(line, fontSize, room));
}

/** Each label as near to its word as it can be without touching its neighbours, by pooling adjacent violators. */
function spread<T extends Label>(labels: readonly T[], fontSize: number, room: number): Placed<T>[] {
  // `wishes` sums the left edge that each label would like its run to have.
  const runs: { labels: T[]; width: number; wishes: number }[] = [];
  const leftOf = (run: (typeof runs)[number]) => clamp(run.wishes / run.labels.length, 0, room - run.width);
  for (const label of labels) {
    const width = widthOf(label.text, fontSize);
    let run = { labels: [label], width, wishes: (label.left + label.right - width) / 2 };
    for (let last = runs.at(-1); last && leftOf(last) + last.width > leftOf(run); last = runs.at(-1)) {
      runs.pop();
      const wishes = last.wishes + run.wishes - run.labels.length * last.width;
      run = { labels: [...last.labels, ...run.labels], width: last.width + run.width, wishes };
    }
    runs.push(run);
  }
  return runs.flatMap((run) => {
    let edge = leftOf(run);
    return run.labels.map((label) => {
      const width = widthOf(label.text, fontSize);
      edge += width;
      return { ...label, centre: edge - width / 2 };
    });
  });
}

/** A text's estimated width in Times, with a space. */
export function widthOf(text: string, fontSize: number): number {
  const emsOf = (letter: string) => {
    if (/[iljtfr'’.,:;!I -]/.test(letter)) return 0.31;
    if (/[mwMW]/.test(letter)) return 0.8;
    if (/[\u2e80-\ud7af]/.test(letter)) return 1;
    return /\p{M}/u.test(letter) ? 0 : /\p{Lu}/u.test(letter) ? 0.7 : 0.49;
  };
  return ((0.25 + sum([...text].map(emsOf))) * fontSize) / 72;
}
