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
import { type PlusModel, type Regression, rowsOf, VIEWS } from "./model.js";

const CUES = Object.keys(CUE_DESCRIPTIONS) as Cue[];
/** The log-odds of a word in which window decoding finds no syllable. */
const NO_SYLLABLE = -10;

/** A unit whose shares, the baseline last, add up to its log-odds. */
type Weighed = Omit<ScoredUnit, "score" | "level" | "doubt">;

export function plusScorer(model: PlusModel, options: DecisionOptions & { readonly decoding?: Decoding }): Scorer {
  const measure = createMeasurer(model);

  function scoreUtterance(voice: Voice, utterance: Utterance): ScoredUnit[] {
    const decoding = decodingOf(voice, options);
    const regression = decoding === "window" ? model.syllables : options.focus ? model.focusWords : model.words;
    const all = unitsFor(voice.tracks, utterance, decoding);
    const turns = model.evensOut && !options.focus ? turnsOf(voice.tracks, all) : [all];
    let units = turns.flatMap((turn) =>
      weigh(
        measure(voice.tracks, turn.length < all.length ? utteranceOf(turn, []) : utterance, decoding, turn),
        regression,
      ),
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

function weigh(measurements: Measurements, regression: Regression): Weighed[] {
  return rowsOf(measurements, regression.terms).map((row, i) => {
    const { start, end, label, peak } = measurements.units[i];
    return { start, end, label, peak, shares: cueShares(row, regression).concat(regression.bias) };
  });
}

/** What each cue adds to a row's log-odds. */
export function cueShares(row: Float64Array, { terms }: Regression): number[] {
  const shares = CUES.map(() => 0);
  for (let term = 0; term < terms.length; term++) {
    const { measure, weights } = terms[term];
    let share = 0;
    for (let view = 0; view < VIEWS.length; view++) share += weights[view] * row[1 + term * VIEWS.length + view];
    shares[CUES.indexOf(MEASURES[measure].cue)] += share;
  }
  return shares;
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
