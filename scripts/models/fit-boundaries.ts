/** Fits the weights for phrase boundaries to the punctuation inside the transcribed sentences. */
import { groupBy } from "../../src/common/group-by.js";
import { dot } from "../../src/common/statistics.js";
import { BOUNDARY_MEASURES, type BoundaryModel } from "../../src/prominence/boundaries.js";
import { createMeasurer, type Measurer } from "../../src/prominence/plus/measurements.js";
import {
  coefficientsOf,
  type FrontEnd,
  type Regression,
  type Term,
  withCoefficients,
} from "../../src/prominence/plus/model.js";
import { fitCoefficients, type TrainingUtterance } from "../../src/prominence/plus/training-data.js";
import type { FrameTracks } from "../../src/signal/tracks.js";
import type { Decoding } from "../../src/speech/voice.js";
import { punctuationFoldOf } from "./folds.js";
import { blankTerm, FIXED, FREE, fitRidge } from "./ridge.js";
import { type AlignedUtterance, isPunctuated, type TranscribedFile } from "./transcribed.js";

const PLAIN = Object.keys(BOUNDARY_MEASURES).filter((measure) => BOUNDARY_MEASURES[measure].cue !== "pattern");
/** Writers mark fewer boundaries than speakers make, most of all in sentences with no punctuation inside. */
const UNPUNCTUATED_WEIGHT = 0.25;
/** So the odds are raised this many times, which makes a clear pause a phrase's end more often than not. */
const UNMARKED_ODDS = 3;
/** The network has learnt from the same punctuation, so a fitted share would trust it too much. */
const NETWORK_SHARE = 1 / 3;

export function fitBoundaries(files: readonly TranscribedFile[], frontEnd: FrontEnd): BoundaryModel {
  return { words: fitUnits(files, frontEnd, "word"), syllables: fitUnits(files, frontEnd, "window") };
}

export function fitUnits(files: readonly TranscribedFile[], frontEnd: FrontEnd, decoding: Decoding) {
  const measure = createMeasurer(frontEnd, BOUNDARY_MEASURES);
  const punctuated = files.filter(({ hasPunctuation }) => hasPunctuation);
  const groups = [...groupBy(punctuated, ({ language }) => punctuationFoldOf(language)).values()].map((own) => [
    own.flatMap(({ tracks, utterances }) => utterances.map((one) => juncturesOf(tracks, one, measure, decoding))),
  ]);
  const regression = fitRidge({ bias: 0, terms: PLAIN.map((name) => blankTerm(name, groups)) }, groups);
  return averaged(regression, blankTerm("boundaryPattern", groups), groups.flat(2));
}

/** The weighted mean of the regression's log-odds and the network's, with a new bias. */
function averaged(regression: Regression, network: Term, utterances: readonly TrainingUtterance[]): Regression {
  const both = { ...regression, terms: [...regression.terms, network] };
  const mixed = [
    ...coefficientsOf(regression).map((weight) => (1 - NETWORK_SHARE) * weight),
    ...network.weights.with(0, NETWORK_SHARE * network.scale),
  ];
  // Each row becomes its log-odds, which keep their weight of 1.
  const [shift] = fitCoefficients(
    both,
    { centre: [0, 1], stiffness: [FREE, FIXED] },
    { utterances, expand: (row) => Float64Array.of(1, dot(row, mixed)) },
  );
  return withCoefficients(both, mixed.with(0, mixed[0] + shift + Math.log(UNMARKED_ODDS)));
}

/** Each unit but the last. It ends a phrase when it is the last to peak in a word that punctuation follows. */
function juncturesOf(
  tracks: FrameTracks,
  utterance: AlignedUtterance,
  measure: Measurer,
  decoding: Decoding,
): TrainingUtterance {
  const measurements = measure(tracks, utterance, decoding);
  const ends = utterance.words
    .slice(0, -1)
    .filter(isPunctuated)
    .map(({ end }) => measurements.units.findLastIndex(({ peak }) => peak < end));
  return {
    measurements,
    items: measurements.units.slice(0, -1).map((_, i) => ({ level: ends.includes(i) ? 2 : 0, units: [i] })),
    weight: ends.length > 0 ? 1 : UNPUNCTUATED_WEIGHT,
  };
}
