/** The words, utterances, syllables and phones that go with a speaker's tier. */
import { type Interval, spansWithin } from "../common/span.js";
import { isFiller } from "./labels.js";
import type { Annotation, Speaker, Tier } from "./model.js";
import { passagesOfSentences, passagesOfWords } from "./passages.js";
import { contentOfUnits, type SpeechTier } from "./speech-tiers.js";
import { coveredShare, holdsJudgements, holdsNumbers, isSentence, overlapping } from "./tier-content.js";
import type { Role } from "./tier-names.js";
import type { TierProfile } from "./tier-profile.js";

type Speech = Pick<Speaker, "words" | "fillers" | "passages" | "utterances" | "notes">;

export function speechOn({ profile, content }: SpeechTier): Speech {
  const { tier, spoken, conventions } = profile;
  const notes = [...(tier.notes ?? [])];
  if (spoken.length === 0) notes.push(`Tier "${tier.name}" has no labels but pauses, so nothing on it is marked.`);
  if (content === "segments") return { utterances: spoken, notes };
  if (content === "sentences") {
    return { passages: passagesOfSentences(profile), utterances: tier.untimed ? undefined : spoken, notes };
  }
  if (content === "interpolated words") {
    // Punctuation took its share of the sentence's time too.
    const utterances = parentUtterances(profile) ?? joined(tier.annotations.filter(({ label }) => label.trim()));
    return { passages: passagesOfWords(profile, utterances), utterances, notes };
  }
  const isWord = (annotation: Annotation) => !annotation.interpolated && !isSentence(annotation);
  const words = spoken.filter(isWord);
  if (words.length < spoken.length) {
    notes.push(
      `Tier "${tier.name}" has intervals with a whole sentence or interpolated times, which stay unmarked: ` +
        `${spoken.length - words.length}, the first at ${spoken.find((word) => !isWord(word))?.start} s.`,
    );
  }
  const hesitates = ({ label }: Annotation) =>
    isFiller(label.replace(/[\s.,:?!…-]/g, ""), conventions.isEnglish ?? false);
  const utterances = parentUtterances(profile);
  return { words, fillers: new Set(words.filter(hesitates)), ...(utterances && { utterances }), notes };
}

/** Names the sentences that stay unmarked because a tier of words was left unfinished. */
export function noteOnWordless({ name, annotations }: Tier, sentences: readonly Interval[] = []): string[] {
  const wordless = sentences.filter((sentence) => !overlapping(annotations, sentence).some(({ label }) => label));
  if (wordless.length === 0) return [];
  return [
    `Tier "${name}" has no words for ${wordless.length} of the sentences, the first at ${wordless[0].start} s. ` +
      "Add those too, or name the tier of sentences with --tier.",
  ];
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

/** The same speaker's timed syllables or phones, or the sentences around their words. */
export function companion(
  profiles: readonly TierProfile[],
  speech: TierProfile,
  role: Role,
): readonly Interval[] | undefined {
  // The speaker's own tier comes first, then one with a plain name.
  const rankOf = ({ speaker, isAffixed }: TierProfile) => (speaker === speech.speaker ? 0 : 2) + Number(isAffixed);
  const fits = (other: TierProfile) =>
    role === "utterances"
      ? other.spoken.length < speech.spoken.length &&
        coveredShare(speech.spoken, other.spoken) > 0.9 &&
        !holdsNumbers(other.spoken)
      : coveredShare(other.spoken, speech.spoken) > 0.5 &&
        !holdsJudgements(other.spoken) &&
        contentOfUnits(other) === "words";
  return profiles
    .filter((other) => other.role === role && !other.hasOtherSpeakerThan(speech))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .find(fits)?.spoken;
}
