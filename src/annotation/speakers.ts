/** Who speaks in an annotation file, and where their words, utterances, syllables and phones are. */
import { InputError } from "../common/errors.js";
import { type Interval, spansWithin } from "../common/span.js";
import { isPauseLabel } from "./labels.js";
import type { Annotation, AnnotationDocument, Speaker, Tier } from "./model.js";
import { chooseSpeechTiers, contentOfUnits, type SpeechTier } from "./speech-tiers.js";
import { coveredShare, isSentence } from "./tier-content.js";
import { speakersTierNamed, tiersNamed } from "./tier-lookup.js";
import { affixText, parseTierName, type Role, speakerIn, uniqueName } from "./tier-names.js";
import { profilesOf, TierProfile } from "./tier-profile.js";

export interface SpeakerOptions {
  /** Names or numbers of the tiers to analyse, in place of the word tiers that would be found. */
  readonly tier?: readonly string[];
  readonly utteranceTier?: string;
  /** The name of our own tier, which is never taken for speech. */
  readonly outputTier?: string;
}

/** One speaker for each chosen tier; none when nothing is transcribed. */
export function findSpeakers(document: AnnotationDocument, options: SpeakerOptions = {}): Speaker[] {
  const { tiers } = document;
  const profiles = profilesOf(document);
  const profileOf = (tier: Tier) => profiles[tiers.indexOf(tier)];
  const named = new Set(options.tier?.flatMap((name) => tiersNamed(tiers, name)));
  const chosen =
    named.size > 0
      ? [...named].map((tier) => givenUnits(profileOf(tier)))
      : chooseSpeechTiers(profiles, options.outputTier);
  if (chosen.length === 0 && options.utteranceTier !== undefined) {
    return tiersNamed(tiers, options.utteranceTier).map((tier) => ({
      name: profileOf(tier).speaker,
      tier,
      utterances: utterancesOn(tier),
      notes: tier.notes ?? [],
    }));
  }
  return chosen.map((speech) => {
    const { profile } = speech;
    const { tier } = profile;
    // Where several tiers are only called Mary and John, those are the speakers.
    const isTheirName = named.size === 0 && chosen.length > 1;
    const name = profile.speaker || (isTheirName ? affixText(parseTierName(tier.name).affix) || tier.name : "");
    const utteranceTier =
      options.utteranceTier === undefined ? undefined : speakersTierNamed(tiers, options.utteranceTier, { name, tier });
    return {
      name,
      tier,
      ...unitsOf(speech),
      ...(utteranceTier && { utterances: utterancesOn(utteranceTier) }),
      syllables: companion(profiles, profile, "syllables"),
      phones: companion(profiles, profile, "phones"),
    };
  });
}

/** The speaker of a bare list of intervals, for a host that has no annotation file. */
export function speakerOfIntervals(intervals: readonly Interval[], tierName: string): Speaker {
  const annotations = intervals.toSorted((a, b) => a.start - b.start);
  const profile = new TierProfile({ name: tierName, kind: "interval", annotations });
  return { name: profile.speaker, tier: profile.tier, ...unitsOf(givenUnits(profile)) };
}

/** The name of a speaker's new tier: `base` with the speaker's affix, and unlike that of any other in `all`. */
export function newTierName(speaker: Speaker | undefined, base: string, all: readonly Speaker[]): string {
  if (!speaker) return base;
  const plainName = ({ name, tier }: Speaker) => {
    const { affix } = parseTierName(tier.name);
    const isSpeakers = speakerIn(affix) || (name && affixText(affix) === name);
    if (isSpeakers) return affix.before + base + affix.after;
    if (all.length === 1 || !name || (name === tier.name && parseTierName(name).role)) return base;
    return tier.type === undefined ? `${name} - ${base}` : `${base}@${name}`;
  };
  const names = all.map(plainName);
  const taken = new Set<string>();
  for (const [i, other] of all.entries()) {
    const isShared = names.indexOf(names[i]) !== names.lastIndexOf(names[i]);
    const name = uniqueName(isShared ? `${other.tier.name} - ${base}` : names[i], taken);
    if (other.tier === speaker.tier) return name;
    taken.add(name);
  }
  return plainName(speaker);
}

function givenUnits(profile: TierProfile): SpeechTier {
  requireIntervals(profile.tier);
  return { profile, content: contentOfUnits(profile) };
}

function requireIntervals({ kind, name }: Tier): void {
  if (kind === "point")
    throw new InputError(`Tier "${name}" holds points, which have no duration. Choose an interval tier.`);
}

function utterancesOn(tier: Tier): readonly Interval[] {
  requireIntervals(tier);
  const { spoken } = new TierProfile(tier);
  // In ELAN, people often segment without transcribing; in a TextGrid, the gaps are unlabelled intervals too.
  const isSegment = ({ start, end, label, id }: Annotation) =>
    end > start && (label.trim() ? !isPauseLabel(label) : id !== undefined);
  const utterances = spoken.length > 0 ? spoken : tier.annotations.filter(isSegment);
  if (utterances.length === 0) {
    throw new InputError(`Tier "${tier.name}" has no utterances. Label them, or leave out --utterance-tier.`);
  }
  return utterances;
}

function unitsOf({ profile, content }: SpeechTier): Pick<Speaker, "words" | "utterances" | "notes"> {
  const { tier, spoken } = profile;
  const notes = [...(tier.notes ?? [])];
  if (spoken.length === 0) notes.push(`Tier "${tier.name}" has no labels but pauses, so nothing on it is marked.`);
  if (content === "sentences") {
    notes.push(`Tier "${tier.name}" holds sentences, not timed words, so prominences are found by window decoding.`);
    return { utterances: spoken, notes };
  }
  if (content === "interpolated words") {
    notes.push(
      `The word times on tier "${tier.name}" are only interpolated, so prominences are found by window decoding ` +
        "inside its sentences.",
    );
    return { utterances: parentUtterances(profile) ?? joined(spoken), notes };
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

/** The timed syllables or phones of the same speaker. A plain name beats `gold-syllables`. */
function companion(profiles: readonly TierProfile[], speech: TierProfile, role: Role): readonly Interval[] | undefined {
  const affixLength = ({ tier }: TierProfile) => {
    const { before, after } = parseTierName(tier.name).affix;
    return before.length + after.length;
  };
  const isTheirs = (other: TierProfile) =>
    other.speaker.toLowerCase() === speech.speaker.toLowerCase() || !other.speaker || !speech.speaker;
  return profiles
    .filter((other) => other.role === role && other.tier.kind === "interval" && isTheirs(other))
    .sort(
      (a, b) =>
        Number(b.speaker === speech.speaker) - Number(a.speaker === speech.speaker) || affixLength(a) - affixLength(b),
    )
    .find(
      (other) =>
        coveredShare(other.spoken, speech.spoken) > 0.5 &&
        other.spoken.length >= speech.spoken.length / 2 &&
        !other.spoken.every(({ label }) => /^[\d.]+$/.test(label)) &&
        contentOfUnits(other) === "words",
    )?.spoken;
}
