/** Everything that is known about each tier, from its name, its place among the others and its content. */
import { isSpeechSound, isSpoken } from "./labels.js";
import { MAX_DEPTH } from "./limits.js";
import type { Annotation, AnnotationDocument, Tier } from "./model.js";
import { parseTierName, type Role, speakerIn } from "./tier-names.js";

/** SPPAS writes these as plain words, which on any other tier they are. */
const SPPAS_TIER = /TokensAlign/i;
const SPPAS_NOISE = /^\s*(dummy|noise|laugh)\s*$/;

export class TierProfile {
  readonly tier: Tier;
  readonly role?: Role;
  /** Whether the name has more to it than the role. */
  readonly isAffixed: boolean;
  /** The parent first. */
  readonly ancestors: TierProfile[] = [];
  readonly #affixSpeaker: string;
  #spoken?: Annotation[];

  constructor(tier: Tier) {
    const { role, affix } = parseTierName(tier.name);
    this.tier = tier;
    this.role = role ?? roleOfType(tier);
    this.isAffixed = affix.before !== "" || affix.after !== "";
    this.#affixSpeaker = speakerIn(affix);
  }

  /** The participant or affix, its own or inherited; empty when none is named. */
  get speaker(): string {
    return this.#names.find(Boolean) ?? "";
  }

  get root(): TierProfile {
    return this.ancestors.at(-1) ?? this;
  }

  /** Whether the file says that two people speak. `words@A` may well belong to the participant Anna. */
  hasOtherSpeakerThan(other: TierProfile): boolean {
    const [[participant, affix], [otherParticipant, otherAffix]] = [this.#names, other.#names];
    const differ = (a: string, b: string) => a !== "" && b !== "" && a.toLowerCase() !== b.toLowerCase();
    return participant && otherParticipant ? differ(participant, otherParticipant) : differ(affix, otherAffix);
  }

  get #names(): [participant: string, affix: string] {
    const lineage = [this, ...this.ancestors];
    return [
      lineage.map(({ tier }) => tier.participant).find(Boolean) ?? "",
      lineage.map((profile) => profile.#affixSpeaker).find(Boolean) ?? "",
    ];
  }

  /** The annotations that last and are no pause or noise. */
  get spoken(): readonly Annotation[] {
    const { name, annotations } = this.tier;
    if (this.#spoken) return this.#spoken;
    const isSpeech = this.role === "phones" || this.role === "syllables" ? isSpeechSound : isSpoken;
    const isSppas = SPPAS_TIER.test(name);
    this.#spoken = annotations.filter(
      ({ start, end, label }) =>
        end > start && label !== "" && isSpeech(label) && !(isSppas && SPPAS_NOISE.test(label)),
    );
    return this.#spoken;
  }
}

/** A type is often shared by tiers of any content, so it tells only what a tier is not, or what a child tier is. */
function roleOfType({ type, parent }: Tier): Role | undefined {
  const role = type ? parseTierName(type).role : undefined;
  return role === "other" || parent !== undefined ? role : undefined;
}

export function profilesOf({ tiers }: AnnotationDocument): TierProfile[] {
  const profiles = tiers.map((tier) => new TierProfile(tier));
  const byName = new Map<string | undefined, TierProfile>(profiles.map((profile) => [profile.tier.name, profile]));
  for (const { tier, ancestors } of profiles) {
    let parent = byName.get(tier.parent);
    for (; parent && ancestors.length < MAX_DEPTH; parent = byName.get(parent.tier.parent)) ancestors.push(parent);
  }
  return profiles;
}
