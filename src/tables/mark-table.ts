/** The first columns of the table of words, which need no measuring. The rows are made only when they are read. */
import { rounded } from "../common/rounding.js";
import type { DetectedTier, DetectedUnit, Detection } from "../detection/types.js";
import type { Row, Table } from "../files/table.js";

export const UNIT_COLUMNS = ["file", "tier", "utterance", "start", "end", "label", "peak", "score", "prominent"];

export function markTable(file: string, { tiers }: Detection): Table {
  return {
    columns: UNIT_COLUMNS,
    get rows() {
      return tiers.flatMap((tier) => tier.units.map((unit) => markRow(file, tier, unit)));
    },
  };
}

export function markRow(file: string, { name }: DetectedTier, unit: DetectedUnit): Row {
  const [start, end, peak, score] = [unit.start, unit.end, unit.peak, unit.score].map((value) => rounded(value, 6));
  return [file, name, unit.utterance, start, end, unit.label, peak, score, Number(unit.level > 0)];
}
