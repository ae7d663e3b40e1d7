/** The words, utterances, syllables and phones that go with a speaker's tier. */
import { type Interval, spansWithin } from "../common/span.js";
import type { Annotation, Speaker } from "./model.js";
import { passagesOfSentences, passagesOfWords } from "./passages.js";
import { contentOfUnits, type SpeechTier } from "./speech-tiers.js";
import { coveredShare, holdsJudgements, isSentence } from "./tier-content.js";
import type { Role } from "./tier-names.js";
import type { TierProfile } from "./tier-profile.js";

export function unitsOf({
  profile,
  content,
}: SpeechTier): Pick<Speaker, "words" | "passages" | "utterances" | "notes"> {
  const { tier, spoken } = profile;
  const notes = [...(tier.notes ?? [])];
  if (spoken.length === 0) notes.push(`Tier "${tier.name}" has no labels but pauses, so nothing on it is marked.`);
  if (content === "sentences") {
    notes.push(`Tier "${tier.name}" holds sentences, not timed words, so prominences are found by window decoding.`);
    return { passages: passagesOfSentences(tier, spoken), utterances: tier.untimed ? undefined : spoken, notes };
  }
  if (content === "interpolated words") {
    notes.push(
      `The word times on tier "${tier.name}" are only interpolated, so prominences are found by window decoding ` +
        "inside its sentences.",
    );
    const utterances = parentUtterances(profile) ?? joined(spoken);
    return { passages: passagesOfWords(spoken, utterances), utterances, notes };
  }
  const isWord = (annotation: Annotation) => !annotation.interpolated && !isSentence(annotation);
  const words = spoken.filter(isWord);
  if (words.length < spoken.length) {
    notes.push(
      `Tier "${tier.name}" has intervals with a whole sentence or interpolated times, which stay unmarked: ` +
        `${spoken.length - words.length}, the first at ${spoken.find((word) => !isWord(word))?.start} s.`,
    );
  }
  const utterances = parentUtterances(profile);
  return utterances ? { words, utterances, notes } : { words, notes };
}

/** The annotations of the nearest ancestor that has real times and groups the words. */
function parentUtterances({ ancestors, spoken }: TierProfile): Interval[] | undefined {
  for (const { tier, role, spoken: spokenAbove } of ancestors) {
    if (role === "words" || tier.annotations.some((annotation) => annotation.interpolated)) continue;
    const transcribed = new Set(spokenAbove);
    const groups = tier.annotations.filter((above) => transcribed.has(above) || spansWithin(spoken, above).length > 0);
    const isOneToOne = groups.length === spoken.length && !spoken.some((word) => word.interpolated);
    if (groups.length > 0 && !isOneToOne) return groups;
  }
  return undefined;
}

/** Runs of intervals with no gap between them. */
function joined(intervals: readonly Interval[]): Interval[] {
  const runs: Interval[] = [];
  for (const { start, end, label } of intervals) {
    const last = runs.at(-1);
    if (last && start <= last.end) runs[runs.length - 1] = { start: last.start, end, label: `${last.label} ${label}` };
    else runs.push({ start, end, label });
  }
  return runs;
}

/** The timed syllables or phones of the same speaker. */
export function companion(
  profiles: readonly TierProfile[],
  speech: TierProfile,
  role: Role,
): readonly Interval[] | undefined {
  // The speaker's own tier comes first, then one with a plain name.
  const rankOf = ({ speaker, isAffixed }: TierProfile) => (speaker === speech.speaker ? 0 : 2) + Number(isAffixed);
  const fits = (other: TierProfile) =>
    coveredShare(other.spoken, speech.spoken) > 0.5 &&
    !holdsJudgements(other.spoken) &&
    contentOfUnits(other) === "words";
  return profiles
    .filter((other) => other.role === role && !other.hasOtherSpeakerThan(speech))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .find(fits)?.spoken;
}
