/** Finds the tiers that a user names. */
import { InputError } from "../common/errors.js";
import type { Speaker, Tier } from "./model.js";
import { affixOf, affixText, parseTierName, speakerIn } from "./tier-names.js";

const MOST_LISTED = 30;

/** The file has no tier of the name asked for. In a corpus that people labelled in part, that is to be expected. */
export class MissingTierError extends InputError {}

/** The tiers by number and name, for a message. */
export function listTiers(listed: readonly Tier[], all: readonly Tier[]): string {
  const entries = listed.slice(0, MOST_LISTED).map((tier) => `${all.indexOf(tier) + 1} "${tier.name}"`);
  return entries.join(", ") + (listed.length > MOST_LISTED ? ", and more" : "");
}

function folded(name: string): string {
  return name.normalize().trim().toLowerCase();
}

/** The tier with this name, or else with this name in another letter case, or else with this number. */
function tierCalled(tiers: readonly Tier[], name: string): Tier | undefined {
  const exact = tiers.filter((tier) => tier.name === name);
  const matches = exact.length > 0 ? exact : tiers.filter((tier) => folded(tier.name) === folded(name));
  if (matches.length > 1) {
    throw new InputError(`Several tiers are called "${name}": ${listTiers(matches, tiers)}. Give the number of one.`);
  }
  return matches[0] ?? (/^\d+$/.test(name) ? tiers[Number(name) - 1] : undefined);
}

/** The tiers whose name is `base` and a speaker's affix, each with that speaker. `A - gold-syllables` is no `gold`. */
function affixedTiers(tiers: readonly Tier[], base: string, knownSpeakers: readonly string[] = []) {
  return tiers.flatMap((tier) => {
    const affix = affixOf(tier.name, base);
    if (!affix) return [];
    const sides = [affixText({ ...affix, after: "" }), affixText({ ...affix, before: "" })].filter(Boolean);
    if (sides.length !== 1) return [];
    const owner = folded(sides[0]);
    const isSpeaker = knownSpeakers.includes(owner) || affixText({ before: speakerIn(affix), after: "" }) === sides[0];
    return isSpeaker ? [{ tier, owner }] : [];
  });
}

function noSuchTier(tiers: readonly Tier[], name: string): InputError {
  const choices = tiers.length > 0 ? `Choose among ${listTiers(tiers, tiers)}.` : "The file has no tiers.";
  return new MissingTierError(`There is no tier "${name}". ${choices}`);
}

/** The tier that a name means or, failing that, each speaker's: `words` finds `A - words` and `B - words`. */
export function tiersNamed(tiers: readonly Tier[], name: string): Tier[] {
  const tier = tierCalled(tiers, name);
  const found = tier ? [tier] : affixedTiers(tiers, name).map((affixed) => affixed.tier);
  if (found.length === 0) throw noSuchTier(tiers, name);
  return found;
}

/** The tier that a name means for one speaker; undefined when only other speakers have such a tier. */
export function speakersTierNamed(
  tiers: readonly Tier[],
  name: string,
  speaker: Pick<Speaker, "name" | "tier"> | undefined,
): Tier | undefined {
  const aliases = speaker ? [folded(speaker.name), ...aliasesOf(speaker.tier)].filter(Boolean) : [];
  const affixed = affixedTiers(tiers, name, aliases);
  const own = affixed.find(({ owner }) => aliases.includes(owner));
  if (own) return own.tier;
  const named = tierCalled(tiers, name);
  const matches = named ? [named] : affixed.map(({ tier }) => tier);
  if (matches.length === 0) throw noSuchTier(tiers, name);
  const candidates = speaker ? withoutOthers(matches, tiers, speaker.tier, aliases) : matches;
  if (candidates.length > 1) {
    throw new InputError(`"${name}" could mean ${listTiers(candidates, tiers)}. Give the full name of one.`);
  }
  return candidates[0];
}

/** The names that a tier's speaker goes by. A tier with no role in its name may be called after the speaker. */
function aliasesOf({ name, participant = "" }: Tier): string[] {
  const { role, affix } = parseTierName(name);
  return [participant, affixText(affix) || (role ? "" : name)].filter(Boolean).map(folded);
}

/** `B - gold` is not A's, if B speaks. The affix may just as well name an annotator, and then it is anyone's. */
function withoutOthers(matches: Tier[], tiers: readonly Tier[], spoken: Tier, aliases: readonly string[]): Tier[] {
  if (aliases.length === 0) return matches;
  const { role } = parseTierName(spoken.name);
  const peers = tiers.filter(
    (peer) => peer !== spoken && !matches.includes(peer) && parseTierName(peer.name).role === role,
  );
  const [peerNames, peerAliases] = [new Set(peers.map(({ name }) => name)), new Set(peers.flatMap(aliasesOf))];
  return matches.filter((tier) => {
    const isFor = (alias: string) =>
      folded(tier.participant ?? "") === alias || affixOf(tier.name, alias) !== undefined;
    if (tier.parent === spoken.name || tier.name === spoken.parent || aliases.some(isFor)) return true;
    // Looking a part of the name up first spares trying each speaker on each tier.
    const owner = folded(tier.name)
      .split(/ - |[@_]/)
      .find((part) => peerAliases.has(part));
    return !(owner || peerNames.has(tier.parent ?? "") || [...peerAliases].some(isFor));
  });
}
