/** The user's corrections are the truth: whatever is made from a result shows what its tiers hold now. */
import type { AnnotationDocument, Tier } from "../annotation/model.js";
import { referenceOn } from "../annotation/reference.js";
import { sharedBoundaries } from "../annotation/tier-content.js";
import { firstIndexWhere, midpointOf } from "../common/span.js";
import { DEFAULT_TIER_NAME, outputName } from "./outputs.js";
import type { DetectedTier, Detection } from "./types.js";

/** The share of its boundaries that a tier of labels has in common with its words, even after corrections. */
const SAME_UNITS = 0.6;

/** The detection with the labels and phrases of a result on the same clock, which by default is the file analysed. */
export function withCorrections(detection: Detection, result = detection.recording.source.document): Detection {
  if (!result) return detection;
  const tiers = detection.tiers.map((detected) => {
    const labels = labelsTierOf(detected, result);
    const phrasesName = outputName("phrases", detected);
    const phrases = result.tiers.find(({ name }) => name === phrasesName);
    const labelled = labels ? correctedTier(detected, labels) : detected;
    return phrases ? withPhrases(labelled, phrases) : labelled;
  });
  return { ...detection, tiers };
}

/** The tier of a result that holds a voice's labels. */
export function labelsTierOf(detected: DetectedTier, result: AnnotationDocument | undefined): Tier | undefined {
  return result && (result.tiers.find(({ name }) => name === detected.name) ?? renamedLabels(detected, result));
}

/** ELAN's recognizer is not told the speaker, so its tier is called prominence or prominence-1. Its units tell whose it is. */
function renamedLabels({ name, units }: DetectedTier, { tiers }: AnnotationDocument): Tier | undefined {
  if (!name.includes(DEFAULT_TIER_NAME)) return undefined;
  const spans = units.map((unit) => unit.annotation ?? unit);
  const isNumbered = new RegExp(`^${DEFAULT_TIER_NAME}(-\\d+)?$`);
  return tiers.findLast((tier) => isNumbered.test(tier.name) && sharedBoundaries(tier.annotations, spans) > SAME_UNITS);
}

/** Each unit's `level` becomes that of the tier, while `detected` stays 3PRO's own. */
function correctedTier(detected: DetectedTier, labels: Tier): DetectedTier {
  const { levelOf } = referenceOn(labels, { isOwn: true });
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
