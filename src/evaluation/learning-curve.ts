/** What adapting 3PRO+ gains with each amount of labelling. */
import { InputError } from "../common/errors.js";
import { seededRandom, shuffled } from "../common/random.js";
import { maximum, mean, minimum, sum } from "../common/statistics.js";
import type { Progress } from "../speech/voice.js";
import type { Case } from "../training/cases.js";
import type { ComparedMethod } from "./compared-methods.js";
import type { Fold } from "./folds.js";
import type { Marker } from "./marking.js";
import { meanKappa } from "./metrics/measures.js";
import { type EvaluateOptions, seedOf } from "./options.js";
import type { LearningPoint } from "./types.js";

const DRAWS = 5;
const SIZES = [25, 50, 100, 200, 400, 800, 1600, 3200, 6400];

/** Each draw labels whole utterances of a fold's training part, in random order, until it has enough words. */
export async function learningCurve(
  plus: ComparedMethod,
  folds: readonly Fold[],
  marker: Marker,
  options: EvaluateOptions,
  progress: Progress,
): Promise<LearningPoint[]> {
  const available = minimum(folds.map(({ training }) => sum(training.map(({ units }) => units.length))));
  const sizes = SIZES.filter((size) => size <= available);
  if (sizes.length === 0) {
    throw new InputError(
      `A learning curve needs ${SIZES[0]} labelled words outside each fold, but one leaves ${available}.`,
    );
  }
  const random = seededRandom(seedOf(options));
  // Random splits are draws already.
  const drawCount = options.folds === "random" ? 1 : (options.repeats ?? DRAWS);
  const draws = Array.from({ length: drawCount }, () => folds.map(({ training }) => shuffled(training, random)));
  const tests = folds.flatMap(({ test }) => test);

  const points: LearningPoint[] = [];
  for (const [step, words] of sizes.entries()) {
    const kappas: number[] = [];
    for (const orders of draws) {
      const smaller = folds.map((fold, i) => ({ ...fold, training: firstWords(orders[i], words) }));
      kappas.push(meanKappa(tests, await marker.markByFolds(plus, smaller)));
      progress((step + kappas.length / drawCount) / sizes.length);
    }
    points.push(learningPoint(words, kappas));
  }
  return points;
}

export function learningPoint(words: number, kappas: readonly number[]): LearningPoint {
  return { words, kappa: mean(kappas), lowest: minimum(kappas), highest: maximum(kappas) };
}

function firstWords(cases: readonly Case[], words: number): Case[] {
  let count = 0;
  for (let total = 0; total < words; count++) total += cases[count].units.length;
  return cases.slice(0, count);
}
