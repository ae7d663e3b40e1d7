/** The user's corrections are the truth: whatever is made from a result shows what its tiers hold now. */
import type { AnnotationDocument, Tier } from "../annotation/model.js";
import { readReference } from "../annotation/reference.js";
import { firstIndexWhere, midpointOf } from "../common/span.js";
import { outputName } from "./outputs.js";
import type { DetectedTier, Detection } from "./types.js";

/** The detection with the labels and phrases of a result on the same clock, which by default is the file analysed. */
export function withCorrections(detection: Detection, result = detection.recording.source.document): Detection {
  if (!result) return detection;
  const tiers = detection.tiers.map((detected) => {
    const tierOf = (output: "prominence" | "phrases") => {
      const name = outputName(output, detected);
      return result.tiers.find((tier) => tier.name === name);
    };
    const [labels, phrases] = [tierOf("prominence"), tierOf("phrases")];
    const labelled = labels ? correctedTier(detected, labels, result) : detected;
    return phrases ? withPhrases(labelled, phrases) : labelled;
  });
  return { ...detection, tiers };
}

/** Each unit's `level` becomes that of the tier, while `detected` stays 3PRO's own. */
export function correctedTier(detected: DetectedTier, labels: Tier, document: AnnotationDocument): DetectedTier {
  const { levelOf } = readReference({ ...document, tiers: [labels] }, labels.name, undefined);
  return { ...detected, units: detected.units.map((unit) => ({ ...unit, level: levelOf(unit.annotation ?? unit) })) };
}

function withPhrases(detected: DetectedTier, { annotations }: Tier): DetectedTier {
  const holders = detected.units.map((unit) => firstIndexWhere(annotations, ({ end }) => end > midpointOf(unit)));
  let phrase = 0;
  return {
    ...detected,
    units: detected.units.map((unit, i) => ({ ...unit, phrase: holders[i] === holders[i - 1] ? phrase : ++phrase })),
  };
}
