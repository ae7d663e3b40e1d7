/** What a voice's new tiers are called. */
import type { Annotation, AnnotationDocument } from "../annotation/model.js";
import { newTierName } from "../annotation/speakers.js";
import type { DetectOptions } from "./options.js";
import { DEFAULT_TIER_NAME } from "./outputs.js";
import type { DetectedTier, RecordedVoice, Recording } from "./types.js";

export function namesOf(
  { source, voices }: Recording,
  { outputTier }: DetectOptions,
): (voice: RecordedVoice) => Pick<DetectedTier, "name" | "nameFor"> {
  // A second run finds the speakers by their new word tiers, and must arrive at the same names.
  const speakers = voices.flatMap(({ speaker, wordTier }) =>
    speaker ? { ...speaker, tier: wordTier ?? speaker.tier } : [],
  );
  return (voice) => {
    const speaker = speakers[voices.indexOf(voice)];
    const affixed = (base: string) =>
      !speaker && voices.length > 1 ? `channel ${voice.channel} - ${base}` : newTierName(speaker, base, speakers);
    return {
      name: affixed(outputTier ?? DEFAULT_TIER_NAME),
      nameFor: (base, isOurs) =>
        freeName(source.document, (suffix) => affixed(`${outputTier ? `${outputTier}-` : ""}${base}${suffix}`), isOurs),
    };
  };
}

/** The first name, with no suffix or with a number, under which the document holds nothing of the user's own. */
function freeName(
  document: AnnotationDocument | undefined,
  nameWith: (suffix: string) => string,
  isOurs: (annotation: Annotation) => boolean,
): string {
  for (let number = 1; ; number++) {
    const name = nameWith(number > 1 ? `-${number}` : "");
    if (!document?.tiers.some((tier) => tier.name === name && !tier.annotations.every(isOurs))) return name;
  }
}
