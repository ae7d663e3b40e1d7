import type { NewTier } from "../annotation/model.js";
import type { DetectOptions } from "./options.js";
import type { DetectedUnit, Detection } from "./types.js";

/** The label of each level. */
const LEVEL_LABELS = ["", "p", "P"] as const;

/** What follows a tier's name in the name of its score tier. */
export const SCORE_SUFFIX = "-score";

/** The tiers to write: one a voice and, on request, one more with its scores. */
export function newTiersOf({ tiers, citation }: Detection, options: Pick<DetectOptions, "scoreTier">): NewTier[] {
  return tiers.flatMap(({ name, voice, units }) => {
    const tierWith = (labelOf: (unit: DetectedUnit) => string) => ({
      intervals: units.map((unit) => ({ start: unit.start, end: unit.end, label: labelOf(unit) })),
      parent: voice.hasWords ? voice.speaker?.tier : undefined,
      participant: voice.speaker?.tier.participant,
      annotator: citation,
    });
    const labels = { ...tierWith((unit) => LEVEL_LABELS[unit.level]), name, vocabulary: ["P", "p"] };
    if (!options.scoreTier) return [labels];
    return [labels, { ...tierWith((unit) => unit.score.toFixed(3)), name: name + SCORE_SUFFIX }];
  });
}
