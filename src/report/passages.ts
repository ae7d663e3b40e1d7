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

export type Passage = Omit<UtteranceData, "tier">;

export function passagesOf(
  tier: DetectedTier,
  references: readonly (Reference | undefined)[],
  { accentTier }: { readonly accentTier?: boolean },
): Passage[] {
  const { voice, units } = tier;
  const areProbabilities = units.every(({ score }) => score >= 0 && score <= 1);
  const contrasts = contrastsOf(tier);

  function utteranceOf(indices: readonly number[]): UnitData[] {
    const scores = areProbabilities ? [0, 1] : indices.map((i) => units[i].score);
    const [lowest, highest] = [minimum(scores), maximum(scores)];
    const utterance = voice.utterances[units[indices[0]].utterance - 1];
    const covering = references.map((reference) => (reference?.covers(utterance) ? reference : undefined));
    return indices.map((i) => {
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
        contrasts: contrasts[i],
        accent: accentTier ? rounded(peak, 3) : undefined,
        boundary: boundary && rounded(boundary, 2),
        endsPhrase: phrase !== units[i + 1]?.phrase || undefined,
      };
    });
  }

  const textOf = (span: Span) => overlapping(voice.speaker?.utterances ?? [], span).map(({ label }) => label);
  return splitWhere([...units.keys()], (i, next) => units[i].utterance !== units[next].utterance).flatMap((indices) =>
    splitWhere(utteranceOf(indices), (unit, next) => next.start - unit.end >= LONG_PAUSE).map((piece) => {
      const span = { start: piece[0].start, end: maximum(piece.map(({ end }) => end)) };
      const text = voice.hasWords ? "" : textOf(span).join(" ");
      return { ...span, number: units[indices[0]].utterance, text, units: piece };
    }),
  );
}
