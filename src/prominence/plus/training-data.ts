/** Labelled utterances in the form that the regressions learn from. */
import { InputError } from "../../common/errors.js";
import type { Level, Span } from "../../common/span.js";
import { dot, softmax, sum } from "../../common/statistics.js";
import type { Decoding, Example } from "../../speech/voice.js";
import type { Measurements, Measurer } from "./measurements.js";
import { type Regression, rowsOf } from "./model.js";
import { type Case, fitWeights, type Prior } from "./regression.js";

/** How sharply a word's label is credited to its strongest syllable, and how often that credit is shared out anew. */
const SHARPNESS = 2;
const ROUNDS = 3;

export interface TrainingUtterance {
  readonly measurements: Measurements;
  /** What was labelled, each with the measured units that lie in it: a word holds itself, or its syllables. */
  readonly items: readonly { readonly level: Level; readonly units: readonly number[] }[];
  /** How much each item counts. */
  readonly weight: number;
}

export function trainingDataOf(
  examples: readonly Example[],
  measure: Measurer,
  decoding: Decoding,
): TrainingUtterance[] {
  return examples.flatMap(({ voice, reference }) =>
    voice.utterances
      .filter((utterance) => (voice.hasWords || decoding === "window") && reference.covers(utterance))
      .map((utterance) => {
        const measurements = measure(voice.tracks, utterance, decoding);
        const within = ({ start, end }: Span) =>
          measurements.units.flatMap(({ peak }, i) => (peak >= start && peak < end ? [i] : []));
        const itemOf = (span: Span, units: number[]) => ({
          level: reference.levelOf(span),
          units: reference.leavesOut?.(span) ? [] : units,
        });
        const items =
          voice.hasWords && decoding === "window"
            ? utterance.words.map((word) => itemOf(word, within(word)))
            : (decoding === "word" ? utterance.words : measurements.units).map((unit, i) => itemOf(unit, [i]));
        return { measurements, items: items.filter(({ units }) => units.length > 0), weight: 1 };
      }),
  );
}

/** The utterances that mark exactly one item. */
export function withOneFocus(utterances: readonly TrainingUtterance[]): TrainingUtterance[] {
  const single = utterances.filter(({ items }) => items.filter(({ level }) => level > 0).length === 1);
  if (single.length === 0)
    throw new InputError("No utterance has timed words with exactly one marked, which --focus needs.");
  return single;
}

export interface TrainingSet {
  readonly utterances: readonly TrainingUtterance[];
  /** The items of an utterance compete. */
  readonly exclusive?: boolean;
  /** How much a prominent item counts against another. */
  readonly prominentWeight?: number;
  /** Restates a row in the terms of the prior, when those are not the regression's own. */
  readonly expand?: (row: Float64Array) => Float64Array;
}

/** The coefficients that fit the utterances best. */
export function fitCoefficients(regression: Regression, prior: Prior, trainingSet: TrainingSet): number[] {
  const casesUnder = casesOf(regression, trainingSet);
  const isPooled = trainingSet.utterances.some(({ items }) => items.some(({ units }) => units.length > 1));
  let coefficients = [...prior.centre];
  for (let round = 0; round < (isPooled ? ROUNDS : 1); round++)
    coefficients = fitWeights(casesUnder(coefficients), prior, trainingSet.exclusive ?? false, coefficients);
  return coefficients;
}

/** An item of several units is as prominent as its strongest, softly, so the cases depend on the coefficients. */
export function casesOf(
  { terms }: Regression,
  { utterances, exclusive, prominentWeight = 1, expand = (row) => row }: TrainingSet,
): (coefficients: readonly number[]) => Case[] {
  const rows = utterances.map(({ measurements }) => rowsOf(measurements, terms).map(expand));
  return (coefficients) =>
    utterances.flatMap(({ items, weight }, utterance): Case[] => {
      const pooled = items.map(({ units }) =>
        pool(
          units.map((unit) => rows[utterance][unit]),
          coefficients,
        ),
      );
      const targets = items.map(({ level }) => Number(level > 0));
      if (exclusive) return [{ rows: pooled, targets, weight }];
      return targets.map((target, i) => ({
        rows: [pooled[i]],
        targets: [target],
        weight: target ? weight * prominentWeight : weight,
      }));
    });
}

function pool(rows: readonly Float64Array[], coefficients: readonly number[]): Float64Array {
  if (rows.length === 1) return rows[0];
  const credits = softmax(rows.map((row) => SHARPNESS * dot(row, coefficients)));
  return rows[0].map((_, column) => sum(rows.map((row, i) => credits[i] * row[column])));
}
