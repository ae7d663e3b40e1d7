import { itemsBetween, type Level, type Span } from "../common/span.js";
import type { ScoredUnit } from "../speech/voice.js";

/** What a method says about one unit. */
export interface Mark {
  readonly level: Level;
  readonly score: number;
}

/** One list of marks for each test case. */
export type Marks = readonly (readonly Mark[])[];

/** Eq. 7: a unit takes the highest level and score among the peaks that it holds. With none, it ranks last. */
export function markByPeaks(unit: Span, byPeak: readonly ScoredUnit[]): Mark {
  const held = itemsBetween(byPeak, ({ peak }) => peak, unit.start, unit.end);
  return {
    level: Math.max(0, ...held.map(({ level }) => level)) as Level,
    score: Math.max(-Infinity, ...held.map(({ score }) => score)),
  };
}
