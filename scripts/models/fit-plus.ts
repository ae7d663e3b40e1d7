/** Fits the regressions of 3PRO+ from nothing. */
import { groupBy } from "../../src/common/group-by.js";
import { sum } from "../../src/common/statistics.js";
import { MEASURES } from "../../src/prominence/plus/cues.js";
import { createMeasurer, type Measurer } from "../../src/prominence/plus/measurements.js";
import type { FrontEnd, PlusModel, Regression } from "../../src/prominence/plus/model.js";
import { type TrainingUtterance, trainingDataOf, withOneFocus } from "../../src/prominence/plus/training-data.js";
import { DEFAULT_FEATURES, trainPublished } from "../../src/prominence/published/model.js";
import type { Decoding } from "../../src/speech/voice.js";
import { averagedWith, blankRegression, fitRidge, type Groups } from "./ridge.js";
import { type LoadedSet, voicesOf } from "./speech-sets.js";

const PLAIN_MEASURES = Object.keys(MEASURES).filter((measure) => MEASURES[measure].cue !== "pattern");

/**
 * With a larger share of the network, words are ranked little better, and a language that it has not heard gets too few
 * marks. Unheard speakers also get slightly too few at the fitted odds.
 */
const BLEND = { share: 1 / 3, odds: 1.2 };

export function frontEndFor(sets: readonly LoadedSet[], network?: FrontEnd["network"]): FrontEnd {
  return {
    counts: trainPublished(voicesOf(sets), { decoding: "word", tracks: DEFAULT_FEATURES }),
    network,
    evensOut: true,
  };
}

export function fitPlus(sets: readonly LoadedSet[], network: FrontEnd["network"]): PlusModel {
  const frontEnd = frontEndFor(sets, network);
  const measure = createMeasurer(frontEnd);
  const [words, syllables] = (["word", "window"] as const).map((decoding) => fitProminence(sets, measure, decoding));
  return {
    method: "plus",
    ...frontEnd,
    words: averagedWith("accentPattern", words.regression, words.groups, BLEND),
    syllables: averagedWith("accentPattern", syllables.regression, syllables.groups, BLEND),
    focusWords: fitFocus(sets, measure, words.regression),
  };
}

/** Little speech is labelled for focus, so its weights start from those for prominence. */
export function fitFocus(sets: readonly LoadedSet[], measure: Measurer, prominence: Regression): Regression {
  const groups = sets.flatMap((set) => {
    if (!set.focus) return [];
    const weight = (set.focus * set.examples.length) / (set.examples.length + set.copies.length);
    return [withOneFocus(dataOf(set, measure, "word")).map((utterance) => ({ ...utterance, weight }))];
  });
  return groups.length > 0 ? fitRidge(prominence, groups, true) : prominence;
}

/** A regression on every measure but the network's, and the data of each language that it was fitted to. */
export function fitProminence(sets: readonly LoadedSet[], measure: Measurer, decoding: Decoding) {
  const groups: Groups = [...groupBy(sets, ({ language }) => language).values()].map((own) =>
    own.flatMap((set) => prominenceData(set, measure, decoding)),
  );
  return { regression: fitRidge(blankRegression(PLAIN_MEASURES, groups), groups), groups };
}

function dataOf({ examples, copies }: LoadedSet, measure: Measurer, decoding: Decoding): TrainingUtterance[] {
  return trainingDataOf([...examples, ...copies], measure, decoding);
}

function prominenceData(set: LoadedSet, measure: Measurer, decoding: Decoding): TrainingUtterance[] {
  const all = dataOf(set, measure, decoding);
  const utterances = set.focus ? withOneFocus(all).map(fromFocusOn) : all;
  const weight = set.words / sum(utterances.map(({ items }) => items.length));
  return utterances.map((utterance) => ({ ...utterance, weight }));
}

/** A focused word is prominent and the words after it are not. Those before it may carry an ordinary accent. */
function fromFocusOn(utterance: TrainingUtterance): TrainingUtterance {
  return { ...utterance, items: utterance.items.slice(utterance.items.findIndex(({ level }) => level > 0)) };
}
