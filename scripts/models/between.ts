import type { Random } from "../../src/common/random.js";

/** Draws a number evenly from a range. */
export type Between = (low: number, high: number) => number;

export function drawing(random: Random): Between {
  return (low, high) => low + (high - low) * random();
}
