/** What a voice's new tiers are called. */
import type { AnnotationDocument, Speaker, Tier } from "../annotation/model.js";
import { newTierName } from "../annotation/speakers.js";
import { ALIGNED_WORDS } from "../annotation/tier-names.js";
import { sameIntervals } from "../annotation/units.js";
import type { Interval } from "../common/span.js";
import type { DetectOptions } from "./options.js";
import { DEFAULT_TIER_NAME } from "./outputs.js";
import type { DetectedTier, RecordedVoice, Recording } from "./types.js";

/** A number right after `words` would be read as a speaker's. */
export function wordTierName(
  speaker: Speaker,
  all: readonly Speaker[],
  document: AnnotationDocument,
  words: readonly Interval[],
): string {
  return freeName(
    document,
    (number) => newTierName(speaker, number > 1 ? numbered(ALIGNED_WORDS, number - 1) : "words", all),
    ({ annotations }) =>
      sameIntervals(
        annotations.filter(({ label }) => label),
        words,
      ),
  );
}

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
      nameFor: (base, ourLabels) =>
        freeName(
          source.document,
          (number) => affixed(numbered(outputTier ? `${outputTier}-${base}` : base, number)),
          ({ annotations }) => annotations.every(({ label }) => ourLabels.test(label)),
        ),
    };
  };
}

function numbered(name: string, number: number): string {
  return number > 1 ? `${name}-${number}` : name;
}

/** The first of a series of names under which the document holds nothing of the user's own. */
function freeName(
  document: AnnotationDocument | undefined,
  nameOf: (number: number) => string,
  isOurs: (tier: Tier) => boolean,
): string {
  for (let number = 1; ; number++) {
    const name = nameOf(number);
    if (!document?.tiers.some((tier) => tier.name === name && !isOurs(tier))) return name;
  }
}
