/** Fits 3PRO+ from nothing. */
import { mean, standardDeviation, sum } from "../../src/common/statistics.js";
import { MEASURES } from "../../src/prominence/plus/cues.js";
import { createReader, type Reader, valuesOf } from "../../src/prominence/plus/measurements.js";
import {
  coefficientsOf,
  type PlusModel,
  type Regression,
  VIEWS,
  withCoefficients,
} from "../../src/prominence/plus/model.js";
import { focusLessons, type Lesson, learn, lessonsOf } from "../../src/prominence/plus/training-data.js";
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
  const read = createReader(counts);
  const words = fitFromNothing(prominenceLessons(sets, read, "word"), STIFFNESS.words);
  const syllables = fitFromNothing(prominenceLessons(sets, read, "window"), STIFFNESS.syllables);

  // Little speech is labelled for focus, so its weights start from those for prominence.
  const lessons = sets.flatMap(({ examples, focus }) =>
    focus ? focusLessons(lessonsOf(examples, read, "word")).map((lesson) => ({ ...lesson, weight: focus })) : [],
  );
  const prior = {
    centre: coefficientsOf(words),
    stiffness: stiffnessOf(words, STIFFNESS.focusWords),
  };
  const focusWords = withCoefficients(words, learn(words, prior, { lessons, exclusive: true }));
  return { method: "plus", counts, words, syllables, focusWords };
}

function prominenceLessons(sets: readonly LoadedSet[], read: Reader, decoding: Decoding): Lesson[] {
  return sets.flatMap(({ examples, words, focus }) => {
    const all = lessonsOf(examples, read, decoding);
    const lessons = focus ? focusLessons(all).map(fromFocusOn) : all;
    const weight = words / sum(lessons.map(({ items }) => items.length));
    return lessons.map((lesson) => ({ ...lesson, weight }));
  });
}

/** A focused word is prominent and the words after it are not. Those before it may carry an ordinary accent. */
function fromFocusOn(lesson: Lesson): Lesson {
  return { ...lesson, items: lesson.items.slice(lesson.items.findIndex(({ level }) => level > 0)) };
}

function fitFromNothing(lessons: readonly Lesson[], byView: readonly number[]): Regression {
  const terms = Object.keys(MEASURES).map((measure) => {
    const values = lessons.flatMap(({ reading }) => [...valuesOf(reading, measure)]);
    const [centre, scale] = [mean(values), standardDeviation(values)].map((value) => Number(value.toPrecision(5)));
    return { measure, centre, scale, weights: VIEWS.map(() => 0) };
  });
  const blank = { bias: 0, terms };
  return withCoefficients(
    blank,
    learn(blank, { centre: coefficientsOf(blank), stiffness: stiffnessOf(blank, byView) }, { lessons }),
  );
}

function stiffnessOf({ terms }: Regression, byView: readonly number[]): number[] {
  return [0.01, ...terms.flatMap(() => byView)];
}
