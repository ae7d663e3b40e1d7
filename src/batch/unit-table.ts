/** A detection as a table with one row per unit. */
import { rounded } from "../common/rounding.js";
import type { DetectOptions } from "../detection/options.js";
import type { Detection } from "../detection/types.js";
import type { Cell, Row, Table } from "../files/table.js";

export const UNIT_COLUMNS = ["file", "tier", "utterance", "start", "end", "label", "peak", "score", "prominent"];

const cell = (value: number) => rounded(value, 6);

/** Each cue's share follows the fixed columns. With three levels, `level` tells weak (1) from strong (2). */
export function unitTable(file: string, { tiers }: Detection, { levels }: DetectOptions): Table {
  const cues = [...new Set(tiers.flatMap((tier) => tier.cues))];
  function* rows(): Generator<Row> {
    for (const { name, units, cues: own } of tiers) {
      const places = cues.map((cue) => own.indexOf(cue));
      for (const { utterance, start, end, label, peak, score, level, shares } of units) {
        const row: Cell[] = [file, name, utterance, cell(start), cell(end), label, cell(peak), cell(score)];
        row.push(Number(level > 0), ...places.map((place) => (place < 0 ? undefined : cell(shares[place]))));
        yield levels === 3 ? [...row, level] : row;
      }
    }
  }
  // The rows are made only when they are read.
  return { columns: [...UNIT_COLUMNS, ...cues, ...(levels === 3 ? ["level"] : [])], rows: { [Symbol.iterator]: rows } };
}
