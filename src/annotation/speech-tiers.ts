/** Chooses, with no help from the user, one tier of words or sentences for each speaker. */
import { sampleOf } from "../common/sample.js";
import { vocabularyOf } from "./labels.js";
import type { Annotation } from "./model.js";
import { isSigned } from "./name-clash.js";
import {
  areEvenlyDivided,
  areRunTogether,
  coveredShare,
  guessContent,
  holdsJudgements,
  holdsNumbers,
  holdsPhrases,
  holdsSentences,
  overlapping,
  sharedBoundaries,
  typicalDurationOf,
} from "./tier-content.js";
import { ALIGNED_WORDS, affixOf } from "./tier-names.js";
import { numbersPhrases, type TierProfile } from "./tier-profile.js";
import { tokenise } from "./tokens.js";

/** The kinds of tier that can stand for a speaker, the best first. */
const KINDS = [
  "named words",
  "unnamed words",
  "untimed words",
  "named sentences",
  "unnamed sentences",
  "dependent sentences",
  "numbered sentences",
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
  /** `"segments"` are utterances whose labels are not what was said. */
  readonly content: "words" | "interpolated words" | "sentences" | "segments";
}

export interface Choice extends SpeechTier {
  /** Whether nothing in its name says that the tier holds speech. */
  readonly isGuess: boolean;
  /** The other tiers that could hold this voice's text, the likeliest first. */
  readonly rivals: readonly (SpeechTier & { readonly isTied: boolean })[];
}

/** What a tier holds, given that it is meant to hold words or other units. */
export function contentOfUnits({ tier, role, spoken }: TierProfile): SpeechTier["content"] {
  if (tier.untimed) return "sentences";
  if (holdsSentences(spoken) || ((!role || role === "utterances") && holdsPhrases(spoken))) {
    return holdsNumbers(spoken) ? "segments" : "sentences";
  }
  const interpolated = spoken.filter((annotation) => annotation.interpolated).length;
  return interpolated > MOST_INTERPOLATED * spoken.length || areEvenlyDivided(spoken) ? "interpolated words" : "words";
}

export function chooseSpeechTiers(profiles: readonly TierProfile[], outputTier?: string): Choice[] {
  const candidates = profiles
    .filter((profile) => !isOurOutput(profile, outputTier))
    .flatMap((profile): Candidate[] => {
      const kind = kindOf(profile);
      return kind ? [{ profile, kind }] : [];
    })
    .sort((a, b) => rankOf(a) - rankOf(b));
  const chosen: (Candidate & { readonly rivals: Candidate[] })[] = [];
  for (const candidate of candidates) {
    const voice = chosen.find((other) => isSameVoice(candidate, other));
    if (voice && isRival(candidate, voice)) voice.rivals.push(candidate);
    else if (!voice && !isAside(candidate, chosen)) chosen.push({ ...candidate, rivals: [] });
  }
  return chosen
    .sort((a, b) => profiles.indexOf(a.profile) - profiles.indexOf(b.profile))
    .map((best) => ({
      ...speechTierOf(best),
      isGuess: !best.profile.role,
      rivals: best.rivals.map((rival) => ({ ...speechTierOf(rival), isTied: isAsGood(rival, best) })),
    }));
}

/** The words that 3PRO aligned are speech like any others. */
function isOurOutput(profile: TierProfile, outputTier = ""): boolean {
  const { tier, role } = profile;
  if (isSigned(tier)) return role !== "words";
  return Boolean(numbersPhrases(tier) || (!role && affixOf(tier.name, outputTier)));
}

function speechTierOf({ profile, kind }: Candidate): SpeechTier {
  if (kind.endsWith("words")) return { profile, content: contentOfUnits(profile) };
  return { profile, content: kind === "numbered sentences" ? "segments" : "sentences" };
}

function kindOf(profile: TierProfile): Candidate["kind"] | undefined {
  const { tier, role, ancestors } = profile;
  if (tier.kind === "point" || (role && role !== "words" && role !== "utterances")) return undefined;
  if (ancestors.some((ancestor) => ancestor.role === "other") || profile.spoken.length === 0) return undefined;
  if (tier.untimed) return "named sentences";
  const { spoken } = profile;
  if (profile.isAffixed && holdsJudgements(spoken)) return undefined;
  if (role === "words") {
    if (holdsWordClasses(profile)) return "untimed words";
    return contentOfUnits(profile) === "words" ? "named words" : "untimed words";
  }
  if (tokenisesParent(profile)) return "untimed words";
  const content = guessContent(spoken);
  const isCopyOfParent = ancestors.length > 0 && haveSameSpans(profile, ancestors[0]);
  if (content === "words" && !isCopyOfParent) {
    const isTimed = contentOfUnits(profile) === "words";
    // A few one-word utterances on a transcription tier are not yet a tier of words.
    const isRunning = areRunTogether(spoken) && (!role || spoken.length >= 4);
    if (isRunning && isTimed) return "unnamed words";
    if (ancestors.length === 0 && (isRunning || !role)) return isRunning ? "untimed words" : "lone words";
  }
  if (holdsNumbers(spoken)) {
    // Toolbox's references, unlike the lengths of pauses, have a name in them and last.
    const areReferences = /\p{L}{3}/u.test(spoken[0].label) && typicalDurationOf(spoken) > 1;
    return role || areReferences ? "numbered sentences" : undefined;
  }
  if (role) return "named sentences";
  if (ancestors.length === 0) return content && "unnamed sentences";
  return content === "sentences" && isCopyOfParent ? "dependent sentences" : undefined;
}

/** Whether a tier cuts each sentence into its words, as ELAN's tokenizer does, and Toolbox's `tx` under its reference. */
function tokenisesParent({ role, spoken, ancestors: [parent] }: TierProfile): boolean {
  const sample = sampleOf(spoken);
  if (!parent || parent.role === "words" || 2 * sample.filter((word) => word.interpolated).length <= sample.length)
    return false;
  if (holdsPhrases(spoken) || parent.spoken.some((above) => above.interpolated)) return false;
  const wordsIn = ({ label }: Annotation) => tokenise(label.toLowerCase()).map((token) => token.label);
  const isSpelledAbove = (word: Annotation) =>
    wordsIn(word).every((label) => overlapping(parent.spoken, word).flatMap(wordsIn).includes(label));
  return role !== undefined || sample.filter(isSpelledAbove).length > 0.8 * sample.length;
}

/** EMU's `Word` tier has only C and F, for content and function words; the text is on another tier. */
function holdsWordClasses({ spoken }: TierProfile): boolean {
  return [...vocabularyOf(sampleOf(spoken))].sort().join() === "c,f";
}

/**
 * Among tiers of one kind, the words that 3PRO aligned beside another word tier come first, as the labels were made on
 * them. Then a parent comes before its child, and one with a speaker before one without.
 */
function rankOf({ kind, profile }: Candidate): number {
  const isDerived = profile.ancestors.some((ancestor) => ancestor.role === profile.role);
  const isAligned = affixOf(profile.tier.name, ALIGNED_WORDS) !== undefined;
  return 8 * KINDS.indexOf(kind) + (isAligned ? 0 : 4) + (isDerived ? 2 : 0) + (profile.tier.participant ? 0 : 1);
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
  const isOtherSpeaker = a.hasOtherSpeakerThan(b);
  if (isOtherSpeaker && maySpeakInChorus(a)) return false;
  if (!isOtherSpeaker && a.root === b.root) return true;
  // Every pair of tiers comes here, and most never sound together.
  if (!meets(a, b) && !meets(b, a)) return false;
  const shared = [sharedBoundaries(a.spoken, b.spoken), sharedBoundaries(b.spoken, a.spoken)];
  if (isOtherSpeaker) return Math.min(...shared) > 0.7;
  if (Math.max(...shared) > 0.7) return true;
  const covered = [coveredShare(a.spoken, b.spoken), coveredShare(b.spoken, a.spoken)];
  // With nothing but two names to go by, a listener's "mhm" inside the other's turn is a voice of its own.
  const areOnlyNamed = !a.role && !b.role && !a.speaker && !b.speaker;
  if (areOnlyNamed && (candidate.kind === chosen.kind || candidate.kind === "lone words")) {
    return Math.min(...covered) > 0.8;
  }
  return Math.max(...covered) > 0.5;
}

function meets(a: TierProfile, b: TierProfile): boolean {
  return coveredShare(sampleOf(a.spoken, 12), b.spoken) > 0.2;
}

/** A tier with another speaker's spans is a translation, as `text@en` is, unless its name says otherwise. */
function maySpeakInChorus({ tier, role, speaker }: TierProfile): boolean {
  if (role === "words" || tier.name === speaker) return true;
  return role !== undefined && (tier.participant !== undefined || !/^[a-z]{2,3}$/.test(speaker));
}

/** Beside a proper word tier, a tier with no speaker and no telling name holds remarks, not another voice. So does a child of a tier of text. */
function isAside({ profile, kind }: Candidate, chosen: readonly Candidate[]): boolean {
  if (kind === "dependent sentences")
    return !profile.ancestors.every(({ spoken }) => spoken.length === 0 || holdsNumbers(spoken));
  return !profile.speaker && kind !== "named words" && chosen.some((other) => other.kind === "named words");
}

/** Whether only listening can tell that a tier, and not the chosen one, holds what was said. */
function isRival(candidate: Candidate, chosen: Candidate): boolean {
  if (candidate.kind === "numbered sentences") return false;
  if (chosen.profile.role !== "words") return true;
  const differs = (annotation: Annotation, i: number) => annotation.label !== chosen.profile.spoken[i]?.label;
  const isAlike =
    candidate.kind === chosen.kind ||
    (candidate.kind === "unnamed words" && haveSameSpans(candidate.profile, chosen.profile));
  return isAlike && (isAsGood(candidate, chosen) || candidate.profile.spoken.some(differs));
}

/** Whether nothing speaks for the chosen word tier over this one, although the choice changes the result. */
function isAsGood(candidate: Candidate, chosen: Candidate): boolean {
  if (rankOf(candidate) !== rankOf(chosen) || !candidate.kind.endsWith("named words")) return false;
  const [a, b] = [candidate.profile.spoken, chosen.profile.spoken];
  return a.length !== b.length || sharedBoundaries(a, b) < 1;
}
