/** The totals of the labels as they now stand. */
import { groupBy } from "../../common/group-by.js";
import { counted } from "../../common/text-table.js";
import type { UnitKind } from "../page-data.js";
import { type Tally, tallyOf, totalOf } from "../tally.js";
import { type Content, hasWords, type Recording } from "./content.js";
import { digits, percent } from "./numbers.js";
import { describeComparison } from "./wording.js";

export interface Totals extends Tally {
  readonly kind: UnitKind;
}

/** Words and syllables are counted apart. */
export function totalsOf(recordings: readonly Recording[], references: readonly string[]): Totals[] {
  const tallies = recordings.flatMap(({ tiers, utterances }) => [
    ...tiers.map((tier) => ({ kind: tier.unit, tally: tier.unshown })),
    ...utterances.map((utterance) => ({
      kind: utterance.tier.unit,
      tally: tallyOf(utterance.units, hasWords(utterance)),
    })),
  ]);
  return [...groupBy(tallies, ({ kind }) => kind)].map(([kind, group]) => ({
    kind,
    ...totalOf(
      group.map(({ tally }) => tally),
      references,
    ),
  }));
}

export function summaryOf({ recordings, failures, references }: Content): string {
  const parts = [
    recordings.length + failures.length > 1 && counted(recordings.length, "recording"),
    failures.length > 0 && `${failures.length} failed`,
    ...totalsOf(recordings, references).flatMap(({ kind, units, prominent, corrected, comparisons }) => [
      counted(units, kind),
      units > 0 && `${percent(prominent, units)} prominent`,
      corrected > 0 && `${digits(corrected)} corrected`,
      ...comparisons.map(
        (comparison, i) => comparison.judged > 0 && describeComparison(comparison, kind, references[i]),
      ),
    ]),
  ];
  return parts.filter(Boolean).join(" · ");
}
