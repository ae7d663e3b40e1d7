/** Chooses, with no help from the user, one tier of words or sentences for each speaker. */
import { InputError } from "../common/errors.js";
import { vocabularyOf } from "./labels.js";
import {
  areEvenlyDivided,
  areRunTogether,
  coveredShare,
  guessContent,
  holdsJudgements,
  holdsPhrases,
  holdsSentences,
  sampleOf,
  sharedBoundaries,
} from "./tier-content.js";
import { listTiers } from "./tier-lookup.js";
import { affixOf } from "./tier-names.js";
import type { TierProfile } from "./tier-profile.js";

/** The kinds of tier that can stand for a speaker, the best first. */
const KINDS = [
  "named words",
  "unnamed words",
  "untimed words",
  "named sentences",
  "unnamed sentences",
  "lone words",
] as const;
/** Up to this share of interpolated words are left out; with more, none of the tier's times is trusted. */
const MOST_INTERPOLATED = 0.05;

interface Candidate {
  readonly profile: TierProfile;
  readonly kind: (typeof KINDS)[number];
}

export interface SpeechTier {
  readonly profile: TierProfile;
  readonly content: "words" | "interpolated words" | "sentences";
}

/** What a tier holds, given that it is meant to hold words or other units. */
export function contentOfUnits({ tier, role, spoken }: TierProfile): SpeechTier["content"] {
  if (tier.untimed || holdsSentences(spoken) || ((!role || role === "utterances") && holdsPhrases(spoken)))
    return "sentences";
  const interpolated = spoken.filter((annotation) => annotation.interpolated).length;
  return interpolated > MOST_INTERPOLATED * spoken.length || areEvenlyDivided(spoken) ? "interpolated words" : "words";
}

export function chooseSpeechTiers(profiles: readonly TierProfile[], outputTier?: string): SpeechTier[] {
  const candidates = profiles
    .filter((profile) => profile.role || !outputTier || !affixOf(profile.tier.name, outputTier))
    .flatMap((profile): Candidate[] => {
      const kind = kindOf(profile);
      return kind ? [{ profile, kind }] : [];
    })
    .sort((a, b) => rankOf(a) - rankOf(b));
  const chosen: Candidate[] = [];
  for (const candidate of candidates) {
    const rival = chosen.find((other) => isSameVoice(candidate, other));
    if (!rival) {
      if (!isAside(candidate, chosen)) chosen.push(candidate);
    } else if (isAsGood(candidate, rival)) {
      const rivals = candidates.filter(
        (other) => other === rival || (isSameVoice(other, rival) && isAsGood(other, rival)),
      );
      const names = listTiers(
        rivals.map(({ profile }) => profile.tier),
        profiles.map(({ tier }) => tier),
      );
      throw new InputError(`Several tiers could hold the words: ${names}. Choose one with --tier.`);
    }
  }
  return chosen
    .sort((a, b) => profiles.indexOf(a.profile) - profiles.indexOf(b.profile))
    .map(({ profile, kind }) => ({ profile, content: kind.endsWith("words") ? contentOfUnits(profile) : "sentences" }));
}

function kindOf(profile: TierProfile): Candidate["kind"] | undefined {
  const { tier, role, ancestors } = profile;
  if (tier.kind === "point" || (role && role !== "words" && role !== "utterances")) return undefined;
  if (ancestors.some((ancestor) => ancestor.role === "other") || profile.spoken.length === 0) return undefined;
  if (profile.isAffixed && holdsJudgements(profile.spoken)) return undefined;
  if (role === "words") {
    if (holdsWordClasses(profile)) return "untimed words";
    return contentOfUnits(profile) === "words" ? "named words" : "untimed words";
  }
  const content = guessContent(profile.spoken);
  const isCopyOfParent = ancestors.length > 0 && haveSameSpans(profile, ancestors[0]);
  if (content === "words" && !isCopyOfParent) {
    const isTimed = contentOfUnits(profile) === "words";
    // A few one-word utterances on a transcription tier are not yet a tier of words.
    const isRunning = areRunTogether(profile.spoken) && (!role || profile.spoken.length >= 4);
    if (isRunning && isTimed) return "unnamed words";
    if (ancestors.length === 0 && (isRunning || !role)) return isRunning ? "untimed words" : "lone words";
  }
  if (role) return "named sentences";
  return content && ancestors.length === 0 ? "unnamed sentences" : undefined;
}

/** EMU's `Word` tier has only C and F, for content and function words; the text is on another tier. */
function holdsWordClasses({ spoken }: TierProfile): boolean {
  return [...vocabularyOf(sampleOf(spoken))].sort().join() === "c,f";
}

/** Among tiers of one kind, a parent comes before its child, and one with a speaker before one without. */
function rankOf({ kind, profile }: Candidate): number {
  const isDerived = profile.ancestors.some((ancestor) => ancestor.role === profile.role);
  return 4 * KINDS.indexOf(kind) + (isDerived ? 2 : 0) + (profile.tier.participant ? 0 : 1);
}

function haveSameSpans(a: TierProfile, b: TierProfile): boolean {
  return (
    sharedBoundaries(a.spoken, b.spoken) > 0.9 &&
    a.spoken.length >= 0.9 * b.spoken.length &&
    a.spoken.length <= b.tier.annotations.length
  );
}

/** Whether a candidate describes the speech that a better one, `chosen`, already stands for. */
function isSameVoice(candidate: Candidate, chosen: Candidate): boolean {
  const [a, b] = [candidate.profile, chosen.profile];
  const shared = [sharedBoundaries(a.spoken, b.spoken), sharedBoundaries(b.spoken, a.spoken)];
  if (a.hasOtherSpeakerThan(b)) return Math.min(...shared) > 0.7 && !maySpeakInChorus(a);
  if (a.root === b.root || Math.max(...shared) > 0.7) return true;
  const covered = [coveredShare(a.spoken, b.spoken), coveredShare(b.spoken, a.spoken)];
  // With nothing but two names to go by, a listener's "mhm" inside the other's turn is a voice of its own.
  const areOnlyNamed = !a.role && !b.role && !a.speaker && !b.speaker;
  if (areOnlyNamed && (candidate.kind === chosen.kind || candidate.kind === "lone words")) {
    return Math.min(...covered) > 0.8;
  }
  return Math.max(...covered) > 0.5;
}

/** A tier with another speaker's spans is a translation, as `text@en` is, unless its name says otherwise. */
function maySpeakInChorus({ tier, role, speaker }: TierProfile): boolean {
  if (role === "words" || tier.name === speaker) return true;
  return role !== undefined && (tier.participant !== undefined || !/^[a-z]{2,3}$/.test(speaker));
}

/** Beside a proper word tier, a tier with no speaker and no telling name holds remarks, not another voice. */
function isAside({ profile, kind }: Candidate, chosen: readonly Candidate[]): boolean {
  return !profile.speaker && kind !== "named words" && chosen.some((other) => other.kind === "named words");
}

/** Whether nothing speaks for the chosen word tier over this one, although the choice changes the result. */
function isAsGood(candidate: Candidate, chosen: Candidate): boolean {
  if (rankOf(candidate) !== rankOf(chosen) || !candidate.kind.endsWith("named words")) return false;
  const [a, b] = [candidate.profile.spoken, chosen.profile.spoken];
  return a.length !== b.length || sharedBoundaries(a, b) < 1;
}
