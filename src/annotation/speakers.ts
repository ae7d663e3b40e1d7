/** Who speaks in an annotation file, and where their words, utterances, syllables and phones are. */
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import type { Interval } from "../common/span.js";
import type { Annotation, AnnotationDocument, Speaker, Tier } from "./model.js";
import { companion, noteOnWordless, speechOn } from "./speaker-units.js";
import { type Choice, chooseSpeechTiers, contentOfUnits, type SpeechTier } from "./speech-tiers.js";
import { listTiers, speakersTierNamed, tiersNamed } from "./tier-lookup.js";
import { affixText, parseTierName, speakerIn, uniqueName } from "./tier-names.js";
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
  const chosen: (SpeechTier & Partial<Choice>)[] =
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
  const speakerOn = (speech: SpeechTier): Speaker => {
    const { profile } = speech;
    const { tier } = profile;
    // Where several tiers are only called Mary and John, those are the speakers.
    const isTheirName = named.size === 0 && chosen.length > 1;
    const name = profile.speaker || (isTheirName ? affixText(parseTierName(tier.name).affix) || tier.name : "");
    const utteranceTier =
      options.utteranceTier === undefined ? undefined : speakersTierNamed(tiers, options.utteranceTier, { name, tier });
    const units = speechOn(speech);
    const sentences = speech.content === "words" ? companion(profiles, profile, "utterances") : undefined;
    return {
      name,
      tier,
      ...units,
      notes: [...units.notes, ...noteOnWordless(tier, units.utterances ?? sentences)],
      ...(utteranceTier && { utterances: utterancesOn(utteranceTier) }),
      sentences,
      syllables: companion(profiles, profile, "syllables"),
      phones: companion(profiles, profile, "phones"),
    };
  };
  return chosen.map((choice) => ({
    ...speakerOn(choice),
    isGuess: choice.isGuess,
    rivals: choice.rivals?.map((rival) => ({ ...speakerOn(rival), isTied: rival.isTied })),
  }));
}

/** The error for tiers that could equally be one voice's words. */
export function undecided(speakers: readonly Speaker[], { tiers }: AnnotationDocument): InputError {
  const names = listTiers(
    speakers.map(({ tier }) => tier),
    tiers,
  );
  return new InputError(`Several tiers could hold the words: ${names}. Choose one with --tier.`);
}

/** Each name depends on all the others, so they are worked out together, and once. */
const knownNames = new WeakMap<readonly Speaker[], Map<string, string[]>>();

/** The name of a speaker's new tier: `base` with the speaker's affix, and unlike that of any other in `all`. */
export function newTierName(speaker: Speaker | undefined, base: string, all: readonly Speaker[]): string {
  if (!speaker) return base;
  const byBase = knownNames.get(all) ?? new Map<string, string[]>();
  const names = byBase.get(base) ?? newTierNames(all, base);
  knownNames.set(all, byBase.set(base, names));
  return names[all.findIndex(({ tier }) => tier === speaker.tier)] ?? newTierNames([speaker], base)[0];
}

function newTierNames(speakers: readonly Speaker[], base: string): string[] {
  const plainNames = speakers.map(({ name, tier }) => {
    const { role, affix } = parseTierName(tier.name);
    if (speakerIn(affix) || (name && affixText(affix) === name)) return affix.before + base + affix.after;
    if (speakers.length === 1 || !name || (role && name === tier.name)) return base;
    const isFromElan = tier.type !== undefined;
    return isFromElan ? `${base}@${name}` : `${name} - ${base}`;
  });
  const uses = groupBy(plainNames, (name) => name);
  const taken = new Set<string>();
  return plainNames.map((plain, i) => {
    const name = uniqueName(uses.get(plain)?.length === 1 ? plain : `${speakers[i].tier.name} - ${base}`, taken);
    taken.add(name);
    return name;
  });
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
  const transcribed = new Set(new TierProfile(tier).spoken);
  // In ELAN, people often segment without transcribing; in a TextGrid, the gaps are unlabelled intervals too.
  const isSegment = ({ start, end, label, id }: Annotation) => end > start && id !== undefined && !label.trim();
  const utterances = tier.annotations.filter((annotation) => transcribed.has(annotation) || isSegment(annotation));
  if (utterances.length === 0) {
    throw new InputError(`Tier "${tier.name}" has no utterances. Label them, or leave out --utterance-tier.`);
  }
  return utterances;
}
