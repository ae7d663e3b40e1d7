/**
 * Makes up an intonation for a sentence, as autosegmental phonology describes it: pitch accents on stressed vowels,
 * boundary tones at the ends of phrases, and straight lines between them. Times are in frames, and pitch is in semitones.
 */
import type { Random } from "../../src/common/random.js";
import { splitWhere } from "../../src/common/split-where.js";
import { argMax, clamp } from "../../src/common/statistics.js";
import type { FrameRange } from "../../src/signal/tracks.js";
import { type Between, drawing } from "./between.js";

export interface TuneWord extends FrameRange {
  /** Where an accent would fall. */
  readonly vowel?: FrameRange;
  /** Where its voice ends, when it ends a phrase. */
  readonly phraseEnd?: number;
}

type Target = readonly [frame: number, pitch: number];

export interface Tune {
  readonly accented: readonly boolean[];
  /** The word with a narrow focus, if there is one. */
  readonly focus?: number;
  /** In the order of time. */
  readonly targets: readonly Target[];
}

/** What an accent's shape depends on. */
interface Site extends FrameRange {
  /** The pitch that it starts from, and that of its high and its low tone. */
  readonly before: number;
  readonly high: number;
  readonly low: number;
  /** Where a slow fall would end. */
  readonly next: number;
}

/** The last accent of a phrase is nuclear. */
type Role = "prenuclear" | "nuclear" | "focal";

interface Accent {
  /** Its share of the accents in each role. */
  readonly shares: Readonly<Record<Role, number>>;
  targets(site: Site, between: Between): Target[];
}

const fallFrom = ([peak, high]: Target, { low, next }: Site, between: Between): Target[] => [
  [peak, high],
  [between(0, 1) < 0.4 ? peak + between(12, 25) : Math.max(next, peak + between(12, 25)), low],
];
const within = ({ from, to }: FrameRange, share: number) => from + share * (to - from);

// biome-ignore format: one row a target
const ACCENTS: Readonly<Record<string, Accent>> = {
  "H*L": { shares: { prenuclear: 0.3, nuclear: 0.37, focal: 0.45 }, targets: (site, between) => [
    [site.from - between(6, 14), site.before < site.high / 2 ? site.before : site.before * between(0.5, 0.9)],
    ...fallFrom([within(site, between(0.1, 1)) + 2, site.high], site, between),
  ] },
  "!H*L": { shares: { prenuclear: 0, nuclear: 0.08, focal: 0 }, targets: (site, between) => [
    [site.from - between(6, 14), Math.max(site.before, 0.6 * site.high)],
    [site.from + between(0, 4), Math.max(site.before, 0.6 * site.high) * between(0.5, 1)],
    [site.to + between(0, 8), site.low],
  ] },
  "L*HL": { shares: { prenuclear: 0.15, nuclear: 0.15, focal: 0.15 }, targets: (site, between) => [
    [site.from - between(0, 4), Math.min(site.before, 0.35 * site.high)],
    ...fallFrom([site.to + between(0, 10), site.high], site, between),
  ] },
  "H*": { shares: { prenuclear: 0.27, nuclear: 0.1, focal: 0.05 }, targets: (site, between) => [
    [site.from - between(4, 12), Math.min(site.before, 0.55 * site.high)],
    [within(site, between(0.4, 1.2)), site.high],
  ] },
  "L*H": { shares: { prenuclear: 0.15, nuclear: 0.14, focal: 0.3 }, targets: (site, between) => [
    [site.from - between(8, 16), Math.max(site.before, 0.2 * site.high)],
    [within(site, between(0, 0.6)), site.low - 0.1 * site.high],
    [site.to + between(5, 18), site.high * between(0.6, 1)],
  ] },
  "L*": { shares: { prenuclear: 0.03, nuclear: 0.08, focal: 0.05 }, targets: (site, between) => [
    [site.from - between(8, 16), Math.max(site.before, 0.4 * site.high)],
    [within(site, between(0.2, 0.8)), site.low - 0.1 * site.high],
  ] },
  "faint H*": { shares: { prenuclear: 0.1, nuclear: 0.08, focal: 0 }, targets: (site, between) => [
    [site.from - between(6, 14), site.before],
    [within(site, between(0.2, 0.9)), site.before + between(0.15, 0.4) * site.high],
    [site.to + between(8, 20), Math.max(site.low, site.before - between(0.1, 0.4) * site.high)],
  ] },
};

/** The share of sentences with a narrow focus. */
const FOCUSED = 0.3;
const RANGE = { least: 4, most: 13 };

/** The log-odds of an accent on a word of which only the length is known. */
export function oddsByLength({ from, to }: FrameRange): number {
  return 3 * Math.log(clamp(to - from, 8, 60) / 38);
}

/** The last word must end a phrase. */
export function composeTune(words: readonly TuneWord[], random: Random): Tune {
  const between = drawing(random);
  const keenness = between(-1, 0.8);
  const noise = () => Math.log(1 / between(1e-6, 1) - 1);
  const claims = words.map((word) => (word.vowel ? 0.5 * oddsByLength(word) + keenness + noise() : -Infinity));
  const phrases = splitWhere([...words.keys()], (i) => words[i].phraseEnd !== undefined);
  const strongest = phrases.map((phrase) => phrase[argMax(phrase.map((i) => claims[i]))]);
  // A contrast can fall on the shortest word.
  const candidates = [...words.keys()].filter((i) => words[i].vowel);
  const focus = random() < FOCUSED ? candidates.at(random() * candidates.length) : undefined;
  const accented = words.map(
    ({ vowel }, i) => i === focus || (!!vowel && i < (focus ?? Infinity) && (claims[i] > 0 || strongest.includes(i))),
  );

  const range = RANGE.least * (RANGE.most / RANGE.least) ** random();
  const beforeFocus = between(0.3, 1);
  const targets = phrases.flatMap((phrase) => {
    const sites = phrase.flatMap((i) => {
      const { vowel } = words[i];
      const size = focus === undefined ? 1 : i === focus ? between(1, 1.3) : beforeFocus;
      return vowel && accented[i] ? { ...vowel, size, isFocus: i === focus } : [];
    });
    const { phraseEnd = 0 } = words[phrase[phrase.length - 1]];
    return phraseTune({ from: words[phrase[0]].from, to: phraseEnd }, sites, range, between);
  });
  let latest = -Infinity;
  return {
    accented,
    focus,
    targets: targets.map(([frame, pitch]) => {
      latest = Math.max(frame, latest + 0.01);
      return [latest, pitch];
    }),
  };
}

function phraseTune(
  phrase: FrameRange,
  vowels: readonly (FrameRange & { readonly size: number; readonly isFocus: boolean })[],
  range: number,
  between: Between,
): Target[] {
  const top = range * between(0.7, 1.1);
  const downstep = between(0, 1) < 0.5 ? between(0.6, 0.85) : 1;
  const targets: Target[] = [[phrase.from, top * (between(0, 1) < 0.12 ? between(0.5, 0.9) : between(0.1, 0.35))]];
  const current = () => targets[targets.length - 1][1];
  vowels.forEach(({ from, to, size, isFocus }, i) => {
    const isNuclear = i + 1 === vowels.length;
    const limit = Math.max(to, isNuclear ? phrase.to : vowels[i + 1].from - 8);
    const high = top * size * (isFocus ? 1 : downstep ** i) * between(0.7, 1.15);
    const site = { from, to, before: current(), high, low: range * between(0, 0.2), next: isNuclear ? from : limit };
    const accent = chooseAccent(isFocus ? "focal" : isNuclear ? "nuclear" : "prenuclear", between(0, 1));
    for (const [frame, pitch] of accent.targets(site, between)) targets.push([Math.min(frame, limit), pitch]);
  });

  // The boundary tone rises, stays level, or falls a little further.
  const [last, tone] = [current(), between(0, 1)];
  const isLevel = tone < 0.55 || last > 0.4 * range;
  const ending = tone < 0.35 ? last + range * between(0.3, 0.9) : isLevel ? 0.9 * last : last - range * between(0, 0.3);
  return [...targets, [phrase.to - between(12, 25), last * between(0.75, 1)], [phrase.to, ending]];
}

function chooseAccent(role: Role, chance: number): Accent {
  let rest = chance;
  const all = Object.values(ACCENTS);
  for (const accent of all) {
    rest -= accent.shares[role];
    if (rest < 0) return accent;
  }
  return all[0];
}
