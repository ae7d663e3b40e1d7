/** Fits the weights for phrase boundaries to the punctuation inside the transcribed sentences. */
import { groupBy } from "../../src/common/group-by.js";
import { BOUNDARY_MEASURES, type BoundaryModel } from "../../src/prominence/boundaries.js";
import { createMeasurer, type Measurer } from "../../src/prominence/plus/measurements.js";
import type { FrontEnd } from "../../src/prominence/plus/model.js";
import type { TrainingUtterance } from "../../src/prominence/plus/training-data.js";
import type { FrameTracks } from "../../src/signal/tracks.js";
import type { Decoding } from "../../src/speech/voice.js";
import { punctuationFoldOf } from "./folds.js";
import { averagedWith, blankRegression, fitRidge } from "./ridge.js";
import { type AlignedUtterance, isPunctuated, type TranscribedFile } from "./transcribed.js";

const PLAIN = Object.keys(BOUNDARY_MEASURES).filter((measure) => BOUNDARY_MEASURES[measure].cue !== "pattern");
/** Writers mark fewer boundaries than speakers make, most of all in sentences with no punctuation inside. */
const UNPUNCTUATED_WEIGHT = 0.25;
/** So the odds are raised this many times, which makes a clear pause a phrase's end more often than not. */
const UNMARKED_ODDS = 4;

export function fitBoundaries(files: readonly TranscribedFile[], frontEnd: FrontEnd): BoundaryModel {
  return { words: fitUnits(files, frontEnd, "word"), syllables: fitUnits(files, frontEnd, "window") };
}

export function fitUnits(files: readonly TranscribedFile[], frontEnd: FrontEnd, decoding: Decoding) {
  const measure = createMeasurer(frontEnd, BOUNDARY_MEASURES);
  const punctuated = files.filter(({ hasPunctuation }) => hasPunctuation);
  const groups = [...groupBy(punctuated, ({ language }) => punctuationFoldOf(language)).values()].map((own) =>
    own.flatMap(({ tracks, utterances }) => utterances.map((one) => juncturesOf(tracks, one, measure, decoding))),
  );
  const regression = fitRidge(blankRegression(PLAIN, groups), groups);
  return averagedWith("boundaryPattern", regression, groups, { share: 1 / 2, odds: UNMARKED_ODDS });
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
