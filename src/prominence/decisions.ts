import type { Level } from "../common/span.js";
import { argMax } from "../common/statistics.js";
import { DECISION_OPTIONS, type DecisionOptions } from "./options.js";

export interface Decision {
  readonly level: Level;
  readonly doubt: number;
}

/** With three levels, a unit is strong when its odds are this many times those at the threshold. */
const STRONG_ODDS = 4;

/** Labels one utterance's units. `strong` is a method's own choice between the two prominent levels, if it has one. */
export function decide(
  probabilities: readonly number[],
  options: DecisionOptions,
  strong?: readonly boolean[],
): Decision[] {
  if (options.focus) return chooseFocus(probabilities, (probability, rival) => (rival > 0 ? probability / rival : 1));
  const threshold = options.threshold ?? DECISION_OPTIONS.threshold.default;
  return probabilities.map((probability, i) => {
    const [forIt, against] = [probability * (1 - threshold), threshold * (1 - probability)];
    const doubt = forIt === against ? 1 : (2 * Math.min(forIt, against)) / (forIt + against);
    if (probability < threshold) return { level: 0, doubt };
    const isStrong = options.levels !== 3 || (strong?.[i] ?? forIt >= STRONG_ODDS * against);
    return { level: isStrong ? 2 : 1, doubt };
  });
}

/** Marks the top unit. `closeness` says how near, from 0 to 1, a score comes to a higher one. */
export function chooseFocus(
  scores: readonly number[],
  closeness: (score: number, higher: number) => number,
): Decision[] {
  const top = argMax(scores);
  const doubts = scores.map((score, i) => (i === top ? 0 : closeness(score, scores[top])));
  return doubts.map((doubt, i) => (i === top ? { level: 2, doubt: doubts[argMax(doubts)] } : { level: 0, doubt }));
}
