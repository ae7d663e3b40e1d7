/** Phrase boundaries, from pauses, lengthening, pitch reset and boundary tones. They are weighed as prominence is. */
import type { Interval } from "../common/span.js";
import { dot, logistic } from "../common/statistics.js";
import { absolute, atLeast, atMost, type Curve, logarithm, minus, over, plus, times } from "../signal/arithmetic.js";
import { advanced } from "../signal/contour.js";
import { totals } from "../signal/summaries.js";
import type { Voice } from "../speech/voice.js";
import { MEASURES, type Measure, type Units } from "./plus/cues.js";
import { createMeasurer } from "./plus/measurements.js";
import { coefficientsOf, type FrontEnd, type Regression, rowsOf } from "./plus/model.js";

export interface BoundaryModel {
  readonly words: Regression;
  readonly syllables: Regression;
}

/** In frames: the end of a unit, where the network hears a boundary, and about its last syllable. */
const [ENDING, LAST_SYLLABLE] = [6, 20];

// biome-ignore format: one row a measure
export const BOUNDARY_MEASURES: Readonly<Record<string, Measure>> = {
  ...MEASURES,
  pause: { cue: "position", of: (_, units) => logarithm(plus(atLeast(atMost(units.pauseAfter, 1), 0), 0.03)) },
  finalTempo: { cue: "duration", of: (c, units) => changeAtEnd(c.loudness, units) },
  boundaryPattern: { cue: "pattern", of: (c, units) => atEnd(c.patterns?.boundary ?? times(c.loudness, 0), units) },
};

function atEnd(curve: Curve, { from, to }: Units): Curve {
  return meansBetween(curve, atLeast(minus(to, ENDING), from), to);
}

/** Loudness changes slowly where speech slows down, however many syllables the word has. */
function changeAtEnd(curve: Curve, { to }: Units): Curve {
  return meansBetween(absolute(minus(curve, advanced(curve, -1))), atLeast(minus(to, LAST_SYLLABLE), 0), to);
}

const meansBetween = (curve: Curve, from: Curve, to: Curve) => over(totals(curve, { from, to }), minus(to, from));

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
