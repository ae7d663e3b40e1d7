/** Moves a model towards a user's labelling convention, only as far as their labels warrant. */
import { InputError } from "../../common/errors.js";
import { dot, logistic, maximum, quantile } from "../../common/statistics.js";
import type { Example } from "../../speech/voice.js";
import type { DecisionOptions } from "../options.js";
import { CUE_DESCRIPTIONS, MEASURES } from "./cues.js";
import { createMeasurer } from "./measurements.js";
import { coefficientsOf, type PlusModel, type Regression, rowsOf, VIEWS, withCoefficients } from "./model.js";
import { sharesUnder } from "./scorer.js";
import {
  fitCoefficients,
  type TrainingSet,
  type TrainingUtterance,
  trainingDataOf,
  withOneFocus,
} from "./training-data.js";

const MIN_LABELS = 10;
/** Conventions differ most in how many words they mark, then in which cues they heed, and least in the details. */
const STIFFNESS = { bias: 10, cue: 100, weight: 400 };
/**
 * Labellers mark 30 to 50% of words, and agreement with them is best when the rarer class counts a little more. This
 * keeps the best threshold at one half.
 */
const PROMINENT_WEIGHT = 1.25;

export function adaptPlus(model: PlusModel, examples: readonly Example[], { focus }: DecisionOptions): PlusModel {
  const measure = createMeasurer(model);
  const words = trainingDataOf(examples, measure, "word");
  if (focus)
    return {
      ...model,
      focus,
      focusWords: adapted(model.focusWords, { utterances: withOneFocus(words), exclusive: true }),
    };

  const syllables = trainingDataOf(examples, measure, "window");
  const main = words.length > 0 ? words : syllables;
  const count = main.flatMap(({ items }) => items).length;
  if (count < MIN_LABELS) {
    throw new InputError(
      `Too few labels: ${count} units are labelled, and adapting needs ${MIN_LABELS}. About 100 words are enough to help.`,
    );
  }
  const regressions = {
    words: adapted(model.words, { utterances: words }),
    syllables: adapted(model.syllables, { utterances: syllables }),
  };
  const strongFrom =
    strongThreshold(main === words ? regressions.words : regressions.syllables, main) ?? model.strongFrom;
  return { ...model, ...regressions, strongFrom, focus: undefined };
}

/** Besides its own weights, the fit has one factor for each cue, which scales all of that cue's weights together. */
function adapted(regression: Regression, trainingSet: TrainingSet): Regression {
  const own = coefficientsOf(regression);
  const cues = Object.keys(CUE_DESCRIPTIONS);
  const prior = {
    centre: [...own, ...cues.map(() => 0)],
    stiffness: [...own.map((_, i) => (i === 0 ? STIFFNESS.bias : STIFFNESS.weight)), ...cues.map(() => STIFFNESS.cue)],
  };
  const sharesOf = sharesUnder(regression);
  const fitted = fitCoefficients(regression, prior, {
    ...trainingSet,
    prominentWeight: PROMINENT_WEIGHT,
    expand: (row) => Float64Array.of(...row, ...sharesOf(row).slice(0, -1)),
  });
  const factorOf = (i: number) =>
    fitted[own.length + cues.indexOf(MEASURES[regression.terms[Math.floor((i - 1) / VIEWS.length)].measure].cue)];
  return withCoefficients(
    regression,
    own.map((weight, i) => fitted[i] + (i === 0 ? 0 : weight * factorOf(i))),
  );
}

/** The probability that as many units exceed as the labels call strong, when they have both levels. */
function strongThreshold(regression: Regression, utterances: readonly TrainingUtterance[]): number | undefined {
  const levels = utterances.flatMap(({ items }) => items.map(({ level }) => level));
  if (!levels.includes(1) || !levels.includes(2)) return undefined;
  const coefficients = coefficientsOf(regression);
  const scores = utterances.flatMap(({ measurements, items }) => {
    const rows = rowsOf(measurements, regression.terms);
    return items.map(({ units }) => logistic(maximum(units.map((unit) => dot(rows[unit], coefficients)))));
  });
  return quantile(scores, levels.filter((level) => level < 2).length / levels.length);
}
