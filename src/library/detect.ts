/** Detection for programs: one recording in, plain data out, and no file written. */
import type { Interval, Level } from "../common/span.js";
import { createDetector } from "../detection/detector.js";
import { type FrameTable, frameTable } from "../detection/frames.js";
import type { Model } from "../detection/methods.js";
import type { DetectOptions } from "../detection/options.js";
import type { DetectedTier } from "../detection/types.js";
import type { InputOptions } from "../files/options.js";
import { type Speech, withSource } from "./speech.js";

/** The options of `3pro detect` in camel case. `model` is a file's path, or a model from `train` or `readModel`. */
export type Options = Omit<DetectOptions, "model" | "scoreTier" | "accentTier" | "alignOnly"> &
  InputOptions & { readonly model?: string | Model };

/** A word or, without words, a syllable with an empty label. Times are in seconds. */
export interface Unit extends Interval {
  /** Counted from 1. */
  readonly utterance: number;
  /** The most prominent instant. */
  readonly peak: number;
  /** Higher is more prominent. A probability for every method but `3pro`. */
  readonly score: number;
  readonly prominent: boolean;
  readonly level: Level;
  /** Each cue's share of the score. */
  readonly shares: Readonly<Record<string, number>>;
  /** For a word that 3PRO aligned: how surely it is heard at these times, from 0 to 1. */
  readonly alignment?: number;
  /** With `boundaries`: the probability that a phrase ends after the unit. */
  readonly boundary?: number;
  /** With `boundaries`: its phrase, counted from 1. */
  readonly phrase?: number;
}

/** One speaker's result. */
export interface ResultTier {
  readonly name: string;
  readonly decoding: "word" | "window";
  readonly units: readonly Unit[];
}

export interface Result {
  readonly tiers: readonly ResultTier[];
  /** What the command would tell its user. */
  readonly notes: readonly string[];
  /** Version, method, model and settings on one line. */
  readonly citation: string;
}

/** Finds the prominent units of an audio file, a TextGrid, an EAF, or samples in memory. */
export async function detect(input: string | Speech, { model, ...options }: Options = {}): Promise<Result> {
  const detector = await (typeof model === "object"
    ? createDetector(options, model)
    : createDetector({ ...options, model }));
  const { tiers, recording, citation } = await withSource(input, options, (source) => detector.detect(source));
  return { tiers: tiers.map(resultTierOf), notes: recording.notes, citation };
}

/** As `3pro features`, with one array for each column. */
export function features(input: string | Speech, options: DetectOptions & InputOptions = {}): Promise<FrameTable> {
  return withSource(input, options, (source) => frameTable(source, options));
}

function resultTierOf({ name, decoding, cues, units }: DetectedTier): ResultTier {
  return {
    name,
    decoding,
    units: units.map(({ utterance, start, end, label, peak, score, level, shares, alignment, boundary, phrase }) => {
      const byCue = Object.fromEntries(cues.map((cue, i) => [cue, shares[i]]));
      return {
        utterance,
        start,
        end,
        label,
        peak,
        score,
        prominent: level > 0,
        level,
        shares: byCue,
        ...(alignment && { alignment: alignment() }),
        ...(phrase && { boundary, phrase }),
      };
    }),
  };
}
