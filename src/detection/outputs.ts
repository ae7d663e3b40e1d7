/** The last step. Each output is one row here, which the writers, the table and the hosts all read. */
import type { NewTier, Tier } from "../annotation/model.js";
import type { OptionValues } from "../common/option-table.js";
import type { Interval } from "../common/span.js";
import { splitWhere } from "../common/split-where.js";
import type { DetectedTier, DetectedUnit, Detection } from "./types.js";

export const DEFAULT_TIER_NAME = "prominence";

/** What follows a tier's name in the name of its score tier. */
const SCORE_SUFFIX = "-score";

/** The label of each level. */
export const LEVEL_LABELS = ["", "p", "P"] as const;

/** ELAN's list has no way to empty a label, so 0 is there to unmark a word. */
export const PROMINENCE_VOCABULARY = ["P", "p", "0"];

/** The options that ask for an output. */
export const OUTPUT_OPTIONS = {
  scoreTier: { kind: "flag", help: "add a second tier with the scores" },
  boundaries: { kind: "flag", help: "add a tier of prosodic phrases" },
  accentTier: { kind: "flag", help: "add a tier with a point at the peak of each prominent word" },
} as const;

type OutputOptions = OptionValues<typeof OUTPUT_OPTIONS> & { readonly alignOnly?: boolean };

/** A column of the table, with no value where the unit has none. */
export type Column = (unit: DetectedUnit) => number | undefined;

interface Output extends Pick<NewTier, "kind" | "vocabulary"> {
  /** Without one, the output needs no asking. */
  readonly option?: keyof typeof OUTPUT_OPTIONS;
  /** What it hangs under in an EAF: each interval lies inside a sentence, or labels a word. */
  readonly under?: "sentences" | "words";
  readonly columns?: Readonly<Record<string, Column>>;
  /** Undefined when the voice has no use for the tier. */
  nameOf(
    tier: Pick<DetectedTier, "name" | "nameFor"> & { voice: Pick<DetectedTier["voice"], "wordTier"> },
  ): string | undefined;
  intervalsOf(tier: DetectedTier): readonly Interval[];
}

const OUTPUTS = {
  words: {
    under: "sentences",
    columns: { alignment: (unit) => unit.alignment?.() },
    nameOf: ({ voice }) => voice.wordTier?.name,
    intervalsOf: ({ voice }) => voice.wordTier?.annotations ?? [],
  },
  prominence: {
    under: "words",
    vocabulary: PROMINENCE_VOCABULARY,
    columns: { prominent: ({ level }) => Number(level > 0), detected: ({ detected }) => Number(detected > 0) },
    nameOf: ({ name }) => name,
    intervalsOf: ({ units }) => units.map((unit) => labelOn(unit, LEVEL_LABELS[unit.level])),
  },
  score: {
    option: "scoreTier",
    under: "words",
    nameOf: ({ name }) => name + SCORE_SUFFIX,
    intervalsOf: ({ units }) => units.map((unit) => labelOn(unit, unit.score.toFixed(3))),
  },
  phrases: {
    option: "boundaries",
    columns: { boundary: (unit) => unit.boundary },
    nameOf: ({ nameFor }) => nameFor("phrases", /^\d*$/),
    intervalsOf: ({ units }) =>
      splitWhere(units, (unit, next) => unit.phrase !== next.phrase).map((phrase) => ({
        start: phrase[0].start,
        end: phrase[phrase.length - 1].end,
        label: String(phrase[0].phrase),
      })),
  },
  accents: {
    option: "accentTier",
    kind: "point",
    vocabulary: ["P", "p"],
    nameOf: ({ nameFor }) => nameFor("accents", /^p$/i),
    intervalsOf: ({ units }) =>
      units.flatMap(({ peak, level }) => (level > 0 ? { start: peak, end: peak, label: LEVEL_LABELS[level] } : [])),
  },
} satisfies Record<string, Output>;

function labelOn(unit: DetectedUnit, label: string): Interval {
  const { start, end } = unit.annotation ?? unit;
  return { start, end, label };
}

function outputsFor(options: OutputOptions): Output[] {
  if (options.alignOnly) return [OUTPUTS.words];
  return Object.values<Output>(OUTPUTS).filter(({ option }) => !option || options[option]);
}

/** The name that one of a voice's outputs has in the result. */
export function outputName(output: keyof typeof OUTPUTS, tier: DetectedTier): string | undefined {
  return OUTPUTS[output].nameOf(tier);
}

/** What the chosen outputs are called beside the labels' tier `name`, before a speaker's affix is put on. */
export function plainOutputNames(name: string, options: OutputOptions): string[] {
  return outputsFor(options).flatMap(({ nameOf }) => nameOf({ name, nameFor: (plain) => plain, voice: {} }) ?? []);
}

/** The table's columns that the chosen outputs bring, by name. */
export function outputColumns(options: OutputOptions): Record<string, Column> {
  return Object.assign({}, ...outputsFor(options).map(({ columns }) => columns));
}

/** The names of `newTiersOf`, without making their intervals. */
export function newTierNames({ tiers }: Detection, options: OutputOptions): string[] {
  return tiers.flatMap((tier) => outputsFor(options).flatMap(({ nameOf }) => nameOf(tier) ?? []));
}

/** The tiers to write, each after its parent. */
export function newTiersOf({ tiers, recording, citation }: Detection, options: OutputOptions): NewTier[] {
  return tiers.flatMap((detected) => {
    const { speaker, hasWords, wordTier } = detected.voice;
    const parents: Record<string, Tier | NewTier | undefined> = {
      sentences: recording.source.document?.tiers.find(({ name }) => name === wordTier?.parent),
      words: hasWords ? speaker?.tier : undefined,
    };
    return outputsFor(options).flatMap(({ nameOf, intervalsOf, kind, vocabulary, under }) => {
      const name = nameOf(detected);
      if (name === undefined) return [];
      const tier: NewTier = {
        name,
        kind,
        vocabulary,
        intervals: intervalsOf(detected),
        parent: under && parents[under],
        isIncluded: under === "sentences",
        participant: speaker?.tier.participant,
        annotator: citation,
      };
      if (tier.isIncluded) parents.words = tier;
      return [tier];
    });
  });
}
