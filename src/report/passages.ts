/** Turns a detected tier into what the page shows of it, apart from the signals. */

import { overlapping } from "../annotation/tier-content.js";
import type { Reference } from "../common/reference.js";
import { rounded } from "../common/rounding.js";
import type { Span } from "../common/span.js";
import { splitWhere } from "../common/split-where.js";
import { maximum, minimum } from "../common/statistics.js";
import type { DetectedTier } from "../detection/types.js";
import { contrastsOf } from "./contrasts.js";
import type { UnitData, UtteranceData } from "./page-data.js";

/** Seconds. An utterance with a longer pause, as a word list has, is shown in pieces. */
const LONG_PAUSE = 2;

/** A stretch of an utterance that gets a figure. */
export interface Passage extends Span {
  /** Made on each call, since hours of them are too much to keep. */
  data(): Omit<UtteranceData, "tier">;
}

export function passagesOf(
  tier: DetectedTier,
  references: readonly (Reference | undefined)[],
  { accentTier }: { readonly accentTier?: boolean },
): Passage[] {
  const { voice, units } = tier;
  const areProbabilities = units.every(({ score }) => score >= 0 && score <= 1);
  const contrastsAt = contrastsOf(tier);

  function unitData(i: number, [lowest, highest]: readonly number[], covering: typeof references): UnitData {
    const { start, end, label, annotation, score, level, detected, doubt, shares, peak, boundary, phrase } = units[i];
    const hasMoved = annotation && (annotation.start !== start || annotation.end !== end);
    return {
      start: rounded(start, 4),
      end: rounded(end, 4),
      label,
      annotated: hasMoved ? { start: annotation.start, end: annotation.end } : undefined,
      score: rounded(score, 4),
      shade: highest > lowest ? rounded((score - lowest) / (highest - lowest), 2) : 0,
      level,
      detected,
      doubt: rounded(doubt, 4),
      shares: shares.map((share) => rounded(share, 2)),
      references: covering.map((reference) =>
        !reference || reference.leavesOut?.(units[i]) ? null : reference.levelOf(units[i]),
      ),
      contrasts: contrastsAt(i),
      accent: accentTier ? rounded(peak, 3) : undefined,
      boundary: boundary && rounded(boundary, 2),
      endsPhrase: phrase !== units[i + 1]?.phrase || undefined,
    };
  }

  return splitWhere([...units.keys()], (i, next) => units[i].utterance !== units[next].utterance).flatMap((indices) => {
    const number = units[indices[0]].utterance;
    const scores = areProbabilities ? [0, 1] : indices.map((i) => units[i].score);
    const range = [minimum(scores), maximum(scores)];
    const covering = references.map((reference) =>
      reference?.covers(voice.utterances[number - 1]) ? reference : undefined,
    );
    return splitWhere(indices, (i, next) => units[next].start - units[i].end >= LONG_PAUSE).map((piece) => {
      const start = rounded(units[piece[0]].start, 4);
      const end = rounded(maximum(piece.map((i) => units[i].end)), 4);
      const sentences = voice.hasWords ? [] : overlapping(voice.speaker?.utterances ?? [], { start, end });
      const text = sentences.map(({ label }) => label).join(" ");
      return {
        start,
        end,
        data: () => ({ start, end, number, text, units: piece.map((i) => unitData(i, range, covering)) }),
      };
    });
  });
}
