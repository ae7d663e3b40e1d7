/** Counts labels, corrections and disagreements. The writer and the page share this file. */
import type { Level } from "../common/span.js";
import { splitWhere } from "../common/split-where.js";
import { sum } from "../common/statistics.js";

interface Labelled {
  readonly level: Level;
  readonly detected: Level;
  readonly references: readonly (Level | null)[];
}

/** A word, a syllable, or the syllables under one mark of a reference, with what each side says of it. */
interface Judgement<Unit> {
  readonly units: readonly Unit[];
  readonly ours: boolean;
  readonly theirs: boolean;
}

export interface Comparison {
  readonly judged: number;
  /** How many of them the reference marks. */
  readonly marked: number;
  readonly missed: number;
  readonly added: number;
}

export interface Tally {
  readonly units: number;
  readonly prominent: number;
  readonly corrected: number;
  /** One for each reference. */
  readonly comparisons: readonly Comparison[];
}

/** People mark a whole word where we mark one syllable of it, so one mark answers a run of prominent syllables. */
function judgementsOf<Unit extends Labelled>(units: readonly Unit[], reference: number, hasWords: boolean) {
  const isMarked = (unit: Unit) => Boolean(unit.references[reference]);
  const covered = units.filter((unit) => unit.references[reference] !== null);
  return splitWhere(covered, (unit, next) => hasWords || !isMarked(unit) || !isMarked(next)).map(
    (run): Judgement<Unit> => ({ units: run, ours: run.some(({ level }) => level > 0), theirs: isMarked(run[0]) }),
  );
}

/** For each reference, the units of each judgement in which an utterance's labels differ from it. */
export function disagreementsOf<Unit extends Labelled>(units: readonly Unit[], hasWords: boolean) {
  return units[0].references.map((_, reference) =>
    judgementsOf(units, reference, hasWords)
      .filter(({ ours, theirs }) => ours !== theirs)
      .map((judgement) => judgement.units),
  );
}

/** Of one utterance. */
export function tallyOf(units: readonly Labelled[], hasWords: boolean): Tally {
  return {
    units: units.length,
    prominent: units.filter(({ level }) => level > 0).length,
    corrected: units.filter(({ level, detected }) => level !== detected).length,
    comparisons: units[0].references.map((_, reference) => {
      const judgements = judgementsOf(units, reference, hasWords);
      return {
        judged: judgements.length,
        marked: judgements.filter(({ theirs }) => theirs).length,
        missed: judgements.filter(({ ours, theirs }) => theirs && !ours).length,
        added: judgements.filter(({ ours, theirs }) => ours && !theirs).length,
      };
    }),
  };
}

export function totalOf(tallies: readonly Tally[], references: readonly string[]): Tally {
  const total = (countIn: (tally: Tally) => number) => sum(tallies.map(countIn));
  return {
    units: total(({ units }) => units),
    prominent: total(({ prominent }) => prominent),
    corrected: total(({ corrected }) => corrected),
    comparisons: references.map((_, i) => ({
      judged: total(({ comparisons }) => comparisons[i].judged),
      marked: total(({ comparisons }) => comparisons[i].marked),
      missed: total(({ comparisons }) => comparisons[i].missed),
      added: total(({ comparisons }) => comparisons[i].added),
    })),
  };
}
