/** Turns a detected tier into what the page shows of it, apart from the signals. */

import { overlapping } from "../annotation/tier-content.js";
import type { Reference } from "../common/reference.js";
import { rounded } from "../common/rounding.js";
import { splitWhere } from "../common/split-where.js";
import { maximum, minimum } from "../common/statistics.js";
import type { DetectedTier, DetectedUnit } from "../detection/types.js";
import type { TierData, UnitData, UtteranceData } from "./page-data.js";

/** Seconds. An utterance with a longer pause, as a word list has, is shown in pieces. */
const LONG_PAUSE = 2;

export type Passage = Omit<UtteranceData, "tier">;

export function passagesOf({ voice, units }: DetectedTier, reference: Reference | undefined): Passage[] {
  const areProbabilities = units.every(({ score }) => score >= 0 && score <= 1);
  return splitWhere(units, (unit, next) => unit.utterance !== next.utterance).flatMap((detected) => {
    const number = detected[0].utterance;
    const scores = areProbabilities ? [0, 1] : detected.map(({ score }) => score);
    const plain = detected.map((unit) => unitData(unit, minimum(scores), maximum(scores)));
    const shown = reference?.covers(voice.utterances[number - 1]) ? compared(plain, reference, voice.hasWords) : plain;
    return splitWhere(shown, (unit, next) => next.start - unit.end >= LONG_PAUSE).map((piece) => {
      const span = { start: piece[0].start, end: maximum(piece.map(({ end }) => end)) };
      const sentences = voice.hasWords ? [] : overlapping(voice.speaker?.utterances ?? [], span);
      return { ...span, number, text: sentences.map(({ label }) => label).join(" "), units: piece };
    });
  });
}

export function tierData({ voice, cues }: DetectedTier, passages: readonly Passage[], speaker: string): TierData {
  const units = passages.flatMap((passage) => passage.units);
  const countOf = (passes: (unit: UnitData) => unknown) => units.filter(passes).length;
  return {
    speaker,
    unit: voice.hasWords ? "word" : "syllable",
    cues,
    counts: {
      units: units.length,
      prominent: countOf((unit) => unit.level > 0),
      labelled: countOf((unit) => unit.reference !== undefined),
      differing: countOf((unit) => unit.differs),
    },
  };
}

function unitData(unit: DetectedUnit, lowest: number, highest: number): UnitData {
  return {
    start: rounded(unit.start, 4),
    end: rounded(unit.end, 4),
    label: unit.label,
    score: rounded(unit.score, 4),
    shade: highest > lowest ? rounded((unit.score - lowest) / (highest - lowest), 2) : 0,
    level: unit.level,
    doubt: rounded(unit.doubt, 4),
    shares: unit.shares.map((share) => rounded(share, 2)),
  };
}

/** People mark a whole word where we mark one syllable of it, so one mark answers a run of prominent syllables. */
function compared(units: readonly UnitData[], labels: Reference, hasWords: boolean): UnitData[] {
  const labelled = units.map((unit) => ({ ...unit, reference: labels.levelOf(unit) }));
  return splitWhere(labelled, (unit, next) => hasWords || unit.reference === 0 || next.reference === 0).flatMap(
    (run) => {
      const isMarked = run.some(({ level }) => level > 0);
      return run.map((unit) => ({ ...unit, differs: isMarked !== unit.reference > 0 }));
    },
  );
}
