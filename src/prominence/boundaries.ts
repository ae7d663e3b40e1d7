/** Phrase boundaries, from pauses, lengthening, pitch reset and boundary tones. They are weighed as prominence is. */
import type { Interval } from "../common/span.js";
import { dot, logistic } from "../common/statistics.js";
import { atLeast, atMost, type Curve, logarithm, minus, over, plus, times } from "../signal/arithmetic.js";
import { totals } from "../signal/summaries.js";
import type { Voice } from "../speech/voice.js";
import { MEASURES, type Measure, type Units } from "./plus/cues.js";
import { createMeasurer } from "./plus/measurements.js";
import { coefficientsOf, type FrontEnd, type Regression, rowsOf } from "./plus/model.js";

export interface BoundaryModel {
  readonly words: Regression;
  readonly syllables: Regression;
}

/** In frames: the end of a unit, where the network hears a boundary. */
const ENDING = 6;

// biome-ignore format: one row a measure
export const BOUNDARY_MEASURES: Readonly<Record<string, Measure>> = {
  ...MEASURES,
  pause: { cue: "position", of: (_, units) => logarithm(plus(atLeast(atMost(units.pauseAfter, 1), 0), 0.03)) },
  boundaryPattern: { cue: "pattern", of: (c, units) => atEnd(c.patterns?.boundary ?? times(c.loudness, 0), units) },
};

function atEnd(curve: Curve, { from, to }: Units): Curve {
  const ending = { from: atLeast(minus(to, ENDING), from), to };
  return over(totals(curve, ending), minus(to, ending.from));
}

/**
 * The function that gives the probability of a phrase's end after each word or syllable of each of a voice's utterances.
 * An utterance's end is one for certain.
 */
export function boundaryScorer(frontEnd: FrontEnd, model: BoundaryModel) {
  const measure = createMeasurer(frontEnd, BOUNDARY_MEASURES);
  return ({ tracks, utterances, hasWords }: Voice, units: readonly (readonly Interval[])[]): number[][] => {
    const regression = hasWords ? model.words : model.syllables;
    const coefficients = coefficientsOf(regression);
    return utterances.map((utterance, i) =>
      rowsOf(measure(tracks, utterance, hasWords ? "word" : "window", units[i]), regression.terms).map((row, unit) =>
        unit + 1 < units[i].length ? logistic(dot(row, coefficients)) : 1,
      ),
    );
  };
}
