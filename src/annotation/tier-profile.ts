/** Everything that is known about each tier, from its name, its place among the others and its content. */
import { groupBy } from "../common/group-by.js";
import { sampleOf } from "../common/sample.js";
import { isSpeechSound } from "./labels.js";
import { MAX_DEPTH } from "./limits.js";
import { type Conventions, conventionsOf } from "./markup.js";
import type { Annotation, AnnotationDocument, Tier } from "./model.js";
import { affixOf, parseTierName, type Role, speakerIn } from "./tier-names.js";
import { isSpoken } from "./tokens.js";

/** SPPAS writes these as plain words, which on any other tier they are. */
const SPPAS_TIER = /TokensAlign/i;
const SPPAS_NOISE = /^\s*(dummy|noise|laugh)\s*$/;
/** Words of some language that also serve as pause labels. */
const PAUSE_WORD =
  /^\s*(?:pau|epi|br|ns|lg|cg|ls|iver|pause|pausa|pauze|пауза|silence|silent|silencio|stille|stilte|breath|inhale|noise|laugh(?:ter)?)\s*$/i;
const PLACEHOLDER = /^\s*xx+\s*$/i;
/** Seconds between two annotations from which on they have a pause between them. */
const SHORTEST_PAUSE = 0.05;

export class TierProfile {
  readonly tier: Tier;
  readonly role?: Role;
  /** Whether the name has more to it than the role. */
  readonly isAffixed: boolean;
  /** The parent first. */
  readonly ancestors: TierProfile[] = [];
  readonly #affixSpeaker: string;
  #names?: [participant: string, affix: string];
  #spoken?: Annotation[];
  #conventions?: Conventions;

  constructor(tier: Tier) {
    const { role, affix } = parseTierName(tier.name);
    this.tier = tier;
    this.role = role ?? roleOfType(tier);
    this.isAffixed = affix.before !== "" || affix.after !== "";
    this.#affixSpeaker = speakerIn(affix);
  }

  /** The participant or affix, its own or inherited; empty when none is named. */
  get speaker(): string {
    return this.#speakerNames().find(Boolean) ?? "";
  }

  get root(): TierProfile {
    return this.ancestors.at(-1) ?? this;
  }

  /** Whether the file says that two people speak. `words@A` may well belong to the participant Anna. */
  hasOtherSpeakerThan(other: TierProfile): boolean {
    const [own, others] = [this.#speakerNames(), other.#speakerNames()];
    const [a, b] = own[0] && others[0] ? [own[0], others[0]] : [own[1], others[1]];
    return a !== "" && b !== "" && a.toLowerCase() !== b.toLowerCase();
  }

  #speakerNames(): [participant: string, affix: string] {
    if (this.#names) return this.#names;
    const lineage = [this, ...this.ancestors];
    this.#names = [
      lineage.map(({ tier }) => tier.participant).find(Boolean) ?? "",
      lineage.map((profile) => profile.#affixSpeaker).find(Boolean) ?? "",
    ];
    return this.#names;
  }

  get conventions(): Conventions {
    this.#conventions ??= conventionsOf(sampleOf(this.tier.annotations.map(({ label }) => label).filter(Boolean)));
    return this.#conventions;
  }

  /** The annotations that last and are no pause or noise. */
  get spoken(): readonly Annotation[] {
    this.#spoken ??= this.#findSpoken();
    return this.#spoken;
  }

  #findSpoken(): Annotation[] {
    const labelled = this.tier.annotations.filter(({ start, end, label }) => end > start && label !== "");
    if (this.role === "phones" || this.role === "syllables")
      return labelled.filter(({ label }) => isSpeechSound(label));
    // Where the text is withheld, every word is xxx.
    const placeholders = labelled.filter(({ label }) => PLACEHOLDER.test(label));
    if (placeholders.length > Math.max(1, labelled.length / 2)) {
      return labelled.filter(({ label }) => PLACEHOLDER.test(label) || isSpoken(label));
    }
    const isSppas = SPPAS_TIER.test(this.tier.name);
    return withoutPauseWords(
      labelled.filter(({ label }) => isSpoken(label, this.conventions) && !(isSppas && SPPAS_NOISE.test(label))),
    );
  }
}

/** Festival's `pau` is Portuguese for a stick. Such a word labels pauses on a tier that has few others. */
function withoutPauseWords(spoken: Annotation[]): Annotation[] {
  const suspects = spoken.filter(({ label }) => PAUSE_WORD.test(label));
  if (suspects.length === 0) return spoken;
  const otherPauses = spoken.filter(({ end }, i) => spoken[i + 1]?.start - end > SHORTEST_PAUSE).length;
  const opensTheFile = ({ start, label }: Annotation) => start <= 0 && label === "pau";
  const pauses = new Set(
    [...groupBy(suspects, ({ label }) => label.trim().toLowerCase()).values()]
      .filter((uses) => uses.length > Math.max(1, otherPauses) || opensTheFile(uses[0]))
      .flat(),
  );
  return spoken.filter((annotation) => !pauses.has(annotation));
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

/** Whether it is a tier of prosodic phrases as 3PRO writes them. */
export function numbersPhrases({ name, annotations }: Tier): boolean {
  const labels = annotations.filter(({ label }) => label);
  return Boolean(affixOf(name, "phrases")) && labels.length > 0 && labels.every(({ label }) => /^\d+$/.test(label));
}
