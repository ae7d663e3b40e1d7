/** 3PRO+: each unit's probability of being prominent, and each cue's share in its log-odds. */
import { type Interval, itemsBetween, midpointOf } from "../../common/span.js";
import { argMax, clamp, logistic, mean, softmax, sum } from "../../common/statistics.js";
import { turnsOf } from "../../speech/turns.js";
import { utteranceOf } from "../../speech/utterances.js";
import {
  type Decoding,
  decodingOf,
  type ScoredUnit,
  type Scorer,
  type Utterance,
  type Voice,
} from "../../speech/voice.js";
import { decide } from "../decisions.js";
import type { DecisionOptions } from "../options.js";
import { CUE_DESCRIPTIONS, type Cue, MEASURES } from "./cues.js";
import { createMeasurer, type Measurements, unitsFor } from "./measurements.js";
import { coefficientsOf, type PlusModel, type Regression, rowsOf, VIEWS } from "./model.js";

const CUES = Object.keys(CUE_DESCRIPTIONS) as Cue[];
/** The log-odds of a word in which window decoding finds no syllable. */
const NO_SYLLABLE = -10;

/** A unit whose shares, the baseline last, add up to its log-odds. */
type Weighed = Omit<ScoredUnit, "score" | "level" | "doubt">;

export function plusScorer(model: PlusModel, options: DecisionOptions & { readonly decoding?: Decoding }): Scorer {
  const measure = createMeasurer(model);
  const weighers = {
    word: weigherFor(options.focus ? model.focusWords : model.words),
    window: weigherFor(model.syllables),
  };

  function scoreUtterance(voice: Voice, utterance: Utterance): ScoredUnit[] {
    const decoding = decodingOf(voice, options);
    const weigh = weighers[decoding];
    const all = unitsFor(voice.tracks, utterance, decoding);
    const turns = model.evensOut && !options.focus ? turnsOf(voice.tracks, all) : [all];
    let units = turns.flatMap((turn) =>
      weigh(measure(voice.tracks, turn.length < all.length ? utteranceOf(turn, []) : utterance, decoding, turn)),
    );
    if (voice.hasWords && decoding === "window") units = utterance.words.map((word) => strongestIn(word, units));
    if (options.focus) units = competing(units);

    const scores = units.map(({ shares }) => logistic(sum(shares)));
    const { strongFrom } = model;
    const decisions = decide(
      scores,
      options,
      strongFrom === undefined ? undefined : scores.map((score) => score >= strongFrom),
    );
    return units.map(({ start, end, label, peak, shares }, i) => {
      const { level, doubt } = decisions[i];
      return { start, end, label, peak, score: scores[i], level, doubt, shares };
    });
  }

  return {
    cues: () => [...CUES, "baseline"],
    score: (voice) => voice.utterances.map((utterance) => scoreUtterance(voice, utterance)),
  };
}

function weigherFor(regression: Regression): (measurements: Measurements) => Weighed[] {
  const sharesOf = sharesUnder(regression);
  return (measurements) => {
    const shares = rowsOf(measurements, regression.terms).map(sharesOf);
    return measurements.units.map(({ start, end, label, peak }, i) => ({ start, end, label, peak, shares: shares[i] }));
  };
}

/** The function from a row to what each cue adds to its log-odds, with the baseline last. */
export function sharesUnder(regression: Regression): (row: Float64Array) => number[] {
  const coefficients = Float64Array.from(coefficientsOf(regression));
  const cues = regression.terms.flatMap(({ measure }) => VIEWS.map(() => CUES.indexOf(MEASURES[measure].cue)));
  const blank = [...CUES.map(() => 0), regression.bias];
  return (row) => {
    const shares = blank.slice();
    for (let i = 1; i < row.length; i++) shares[cues[i - 1]] += coefficients[i] * row[i];
    return shares;
  };
}

function strongestIn({ start, end, label }: Interval, syllables: readonly Weighed[]): Weighed {
  const own = itemsBetween(syllables, ({ peak }) => peak, start, end);
  if (own.length === 0)
    return { start, end, label, peak: midpointOf({ start, end }), shares: [...CUES.map(() => 0), NO_SYLLABLE] };
  return { ...own[argMax(own.map(({ shares }) => sum(shares)))], start, end, label };
}

/** Restates the shares for a choice of one unit: each against the utterance's mean, with the rivals in the baseline. */
function competing(units: readonly Weighed[]): Weighed[] {
  const means = CUES.map((_, cue) => mean(units.map(({ shares }) => shares[cue])));
  return softmax(units.map(({ shares }) => sum(shares))).map((probability, i) => {
    const shares = means.map((average, cue) => units[i].shares[cue] - average);
    const logOdds = clamp(Math.log(probability / (1 - probability)), -30, 30);
    return { ...units[i], shares: [...shares, logOdds - sum(shares)] };
  });
}
