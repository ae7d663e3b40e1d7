/** Fits 3PRO+ from nothing. */
import { mean, standardDeviation, sum } from "../../src/common/statistics.js";
import { MEASURES } from "../../src/prominence/plus/cues.js";
import { createMeasurer, type Measurer, valuesOf } from "../../src/prominence/plus/measurements.js";
import {
  coefficientsOf,
  type PlusModel,
  type Regression,
  VIEWS,
  withCoefficients,
} from "../../src/prominence/plus/model.js";
import {
  fitCoefficients,
  type TrainingUtterance,
  trainingDataOf,
  withOneFocus,
} from "../../src/prominence/plus/training-data.js";
import { DEFAULT_FEATURES, trainPublished } from "../../src/prominence/published/model.js";
import type { Decoding } from "../../src/speech/voice.js";
import type { LoadedSet } from "./speech-sets.js";

/** The ridge penalty on each view. A syllable needs its neighbours, which may be its own word; a word needs them less. */
const STIFFNESS = {
  words: [30, 30, 300, 2000, 300],
  syllables: [60, 60, 80, 80, 500],
  focusWords: [25, 25, 15, 50, 30],
};

export function fitPlus(sets: readonly LoadedSet[]): PlusModel {
  const voices = sets.flatMap(({ examples }) => examples.map(({ voice }) => voice));
  const counts = trainPublished(voices, { decoding: "word", tracks: DEFAULT_FEATURES });
  const measure = createMeasurer(counts);
  const words = fitFromNothing(prominenceData(sets, measure, "word"), STIFFNESS.words);
  const syllables = fitFromNothing(prominenceData(sets, measure, "window"), STIFFNESS.syllables);

  // Little speech is labelled for focus, so its weights start from those for prominence.
  const utterances = sets.flatMap(({ examples, focus }) =>
    focus
      ? withOneFocus(trainingDataOf(examples, measure, "word")).map((utterance) => ({ ...utterance, weight: focus }))
      : [],
  );
  const prior = {
    centre: coefficientsOf(words),
    stiffness: stiffnessOf(words, STIFFNESS.focusWords),
  };
  const focusWords = withCoefficients(words, fitCoefficients(words, prior, { utterances, exclusive: true }));
  return { method: "plus", counts, words, syllables, focusWords };
}

function prominenceData(sets: readonly LoadedSet[], measure: Measurer, decoding: Decoding): TrainingUtterance[] {
  return sets.flatMap(({ examples, words, focus }) => {
    const all = trainingDataOf(examples, measure, decoding);
    const utterances = focus ? withOneFocus(all).map(fromFocusOn) : all;
    const weight = words / sum(utterances.map(({ items }) => items.length));
    return utterances.map((utterance) => ({ ...utterance, weight }));
  });
}

/** A focused word is prominent and the words after it are not. Those before it may carry an ordinary accent. */
function fromFocusOn(utterance: TrainingUtterance): TrainingUtterance {
  return { ...utterance, items: utterance.items.slice(utterance.items.findIndex(({ level }) => level > 0)) };
}

function fitFromNothing(utterances: readonly TrainingUtterance[], byView: readonly number[]): Regression {
  const terms = Object.keys(MEASURES).map((measure) => {
    const values = utterances.flatMap(({ measurements }) => [...valuesOf(measurements, measure)]);
    const [centre, scale] = [mean(values), standardDeviation(values)].map((value) => Number(value.toPrecision(5)));
    return { measure, centre, scale, weights: VIEWS.map(() => 0) };
  });
  const blank = { bias: 0, terms };
  return withCoefficients(
    blank,
    fitCoefficients(blank, { centre: coefficientsOf(blank), stiffness: stiffnessOf(blank, byView) }, { utterances }),
  );
}

function stiffnessOf({ terms }: Regression, byView: readonly number[]): number[] {
  return [0.01, ...terms.flatMap(() => byView)];
}
