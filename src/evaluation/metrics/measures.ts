/** From the marks of methods and annotators to their figures. */

import {
  accuracyOf,
  type Confusion,
  confusionOf,
  kappaOf,
  type Labels,
  pairsOf,
  sumOfConfusions,
  totalOf,
} from "../../common/confusion.js";
import { groupBy } from "../../common/group-by.js";
import { argMax, mean } from "../../common/statistics.js";
import { type Case, focusOf } from "../../training/cases.js";
import type { Mark, Marks } from "../marks.js";
import { type EvaluateOptions, seedOf } from "../options.js";
import type { AnnotatorAgreement, Comparison, Measures } from "../types.js";
import { agreementOf, aucOf, meanAgreement } from "./agreement.js";
import { kappaInterval, mcNemar } from "./significance.js";

/** With fewer recordings than this, the bootstrap draws utterances. */
const MIN_CLUSTERS = 20;

export function measuresOf(
  tests: readonly Case[],
  marks: Marks,
  options: Pick<EvaluateOptions, "focus" | "levels" | "seed">,
): Measures {
  const levels = marks.flat().map(({ level }) => level);
  const scores = marks.flat().map(({ score }) => score);
  const judges = judgesOf(tests).filter((judge) => judge.some((level) => level >= 0));
  const confusions = judges.map((judge) => confusionOf(judge, levels));
  const union = tests.flatMap((test) => test.union ?? []);
  return {
    ...meanAgreement(confusions),
    kappaInterval: kappaInterval(clustersOf(tests, marks), seedOf(options)),
    auc: mean(judges.map((judge) => aucOf(judge, scores))),
    confusion: sumOfConfusions(confusions),
    ...(union.length > 0 && { union: agreementOf(confusionOf(union, levels)) }),
    ...(options.levels === 3 && { threeLevels: threeLevelsOf(judges.map((judge) => confusionOf(judge, levels, 3))) }),
    ...(options.focus && { topWord: mean(tests.flatMap((test, i) => topWordIsRight(test, marks[i])).map(Number)) }),
  };
}

/** Kappa alone, for the many points of a curve. */
export function meanKappa(tests: readonly Case[], marks: Marks): number {
  const levels = marks.flat().map(({ level }) => level);
  return meanAgreement(judgesOf(tests).map((judge) => confusionOf(judge, levels))).kappa;
}

/** McNemar's test for every pair. Random splits test an utterance several times, and only the first counts here. */
export function compareMethods(
  tests: readonly Case[],
  marksByName: ReadonlyMap<string, Marks>,
  { focus }: EvaluateOptions,
): Comparison[] {
  const firstTimes = [...groupBy([...tests.keys()], (i) => tests[i]).values()].map(([first]) => first);
  const isRight = focus ? topWordIsRight : unitsAreRight;
  const outcomes = [...marksByName].map(([name, marks]) => ({
    name,
    right: firstTimes.flatMap((i) => isRight(tests[i], marks[i])),
  }));
  return pairsOf(outcomes).map(([first, second]) => {
    const [[, onlySecondRight], [onlyFirstRight]] = confusionOf(first.right, second.right);
    const p = mcNemar(onlyFirstRight, onlySecondRight);
    return { first: first.name, second: second.name, onlyFirstRight, onlySecondRight, p };
  });
}

/** The annotators among themselves. Undefined when no two annotators judged the same unit. */
export function annotatorAgreement(
  names: readonly string[],
  labels: readonly Labels[],
): AnnotatorAgreement | undefined {
  const pairs = pairsOf([...names.keys()])
    .map(([a, b]) => ({ first: names[a], second: names[b], confusion: confusionOf(labels[a], labels[b]) }))
    .filter(({ confusion }) => totalOf(confusion) > 0);
  if (pairs.length === 0) return undefined;
  return {
    kappa: kappaOf(sumOfConfusions(pairs.map(({ confusion }) => confusion))),
    pairs: pairs.map(({ confusion, ...pair }) => ({
      ...pair,
      units: totalOf(confusion),
      kappa: kappaOf(confusion),
      accuracy: accuracyOf(confusion),
    })),
  };
}

function judgesOf(tests: readonly Case[]): number[][] {
  return tests[0].judges.map((_, judge) => tests.flatMap((test) => test.judges[judge]));
}

function clustersOf(tests: readonly Case[], marks: Marks): Confusion[][] {
  const indices = [...tests.keys()];
  const recordings = groupBy(indices, (i) => tests[i].example.recording);
  const clusters = recordings.size >= MIN_CLUSTERS ? recordings : groupBy(indices, (i) => tests[i]);
  return [...clusters.values()].map((members) => {
    const levels = members.flatMap((i) => marks[i].map(({ level }) => level));
    return judgesOf(members.map((i) => tests[i])).map((judge) => confusionOf(judge, levels));
  });
}

function threeLevelsOf(confusions: readonly Confusion[]): Measures["threeLevels"] {
  return {
    kappa: mean(confusions.map(kappaOf)),
    accuracy: mean(confusions.map(accuracyOf)),
    confusion: sumOfConfusions(confusions),
  };
}

function unitsAreRight({ truth }: Case, marks: readonly Mark[]): boolean[] {
  return marks.map(({ level }, i) => level > 0 === truth[i] > 0);
}

/** Empty unless the utterance marks exactly one word. */
function topWordIsRight(test: Case, marks: readonly Mark[]): boolean[] {
  const focus = focusOf(test);
  const top = argMax(marks.map(({ score }) => score));
  return focus < 0 ? [] : [top === focus && marks[top].score > -Infinity];
}
