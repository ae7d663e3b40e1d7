/** Fits the regressions of 3PRO+ from nothing. */
import { groupBy } from "../../src/common/group-by.js";
import { sum } from "../../src/common/statistics.js";
import { MEASURES } from "../../src/prominence/plus/cues.js";
import { createMeasurer, type Measurer } from "../../src/prominence/plus/measurements.js";
import type { FrontEnd, PlusModel, Regression } from "../../src/prominence/plus/model.js";
import { type TrainingUtterance, trainingDataOf, withOneFocus } from "../../src/prominence/plus/training-data.js";
import { DEFAULT_FEATURES, trainPublished } from "../../src/prominence/published/model.js";
import type { Decoding } from "../../src/speech/voice.js";
import { withBestBias } from "./bias.js";
import { blankTerm, fitRidge } from "./ridge.js";
import { type LoadedSet, voicesOf } from "./speech-sets.js";

export function frontEndFor(sets: readonly LoadedSet[], network: FrontEnd["network"]): FrontEnd {
  return {
    counts: trainPublished(voicesOf(sets), { decoding: "word", tracks: DEFAULT_FEATURES }),
    network,
    evensOut: true,
  };
}

export function fitPlus(sets: readonly LoadedSet[], network: FrontEnd["network"]): PlusModel {
  const frontEnd = frontEndFor(sets, network);
  const measure = createMeasurer(frontEnd);
  const words = fitProminence(sets, measure, "word");
  return {
    method: "plus",
    ...frontEnd,
    words,
    syllables: fitProminence(sets, measure, "window"),
    focusWords: fitFocus(sets, measure, words),
  };
}

/** Little speech is labelled for focus, so its weights start from those for prominence. */
export function fitFocus(sets: readonly LoadedSet[], measure: Measurer, prominence: Regression): Regression {
  const groups = sets.flatMap((set) => {
    if (!set.focus) return [];
    const weight = (set.focus * set.examples.length) / (set.examples.length + set.copies.length);
    return [[withOneFocus(dataOf(set, measure, "word")).map((utterance) => ({ ...utterance, weight }))]];
  });
  if (groups.length === 0) return prominence;
  const centre = { ...prominence, terms: [...prominence.terms, blankTerm("focusPattern", groups)] };
  return fitRidge(centre, groups, { network: "focusPattern", exclusive: true });
}

export function fitProminence(sets: readonly LoadedSet[], measure: Measurer, decoding: Decoding): Regression {
  const groups = [...groupBy(sets, ({ language }) => language).values()].map((own) =>
    own.map((set) => prominenceData(set, measure, decoding)),
  );
  const measures = Object.keys(MEASURES).filter((name) => name !== "focusPattern");
  const centre = { bias: 0, terms: measures.map((name) => blankTerm(name, groups)) };
  return withBestBias(fitRidge(centre, groups, { network: "accentPattern" }), groups.flat(2));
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
