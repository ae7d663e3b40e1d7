/** What a detection comes to, for summaries and for the methods paragraph. */
import { sum } from "../common/statistics.js";
import type { Detection } from "./types.js";

export interface Counts {
  readonly unitCount: number;
  readonly prominentCount: number;
  /** How many units the tier labels otherwise than 3PRO does. */
  readonly correctedCount: number;
  /** How many units are syllables, for want of words. */
  readonly syllableCount: number;
  /** How many words have the times that 3PRO found. */
  readonly alignedCount: number;
}

export function countsOf({ tiers }: Pick<Detection, "tiers">): Counts {
  const units = tiers.flatMap((tier) => tier.units);
  const words = tiers.flatMap(({ voice }) => voice.wordTier?.annotations ?? []);
  return {
    unitCount: units.length,
    prominentCount: units.filter(({ level }) => level > 0).length,
    correctedCount: units.filter(({ level, detected }) => level !== detected).length,
    syllableCount: sum(tiers.map(({ voice, units }) => (voice.hasWords ? 0 : units.length))),
    alignedCount: words.length || units.filter(({ alignment }) => alignment !== undefined).length,
  };
}

export function totalsOf(recordings: readonly Counts[]) {
  const total = (key: keyof Counts) => sum(recordings.map((counts) => counts[key]));
  return {
    recordings: recordings.length,
    units: total("unitCount"),
    prominent: total("prominentCount"),
    corrected: total("correctedCount"),
    syllables: total("syllableCount"),
    aligned: total("alignedCount"),
  };
}
