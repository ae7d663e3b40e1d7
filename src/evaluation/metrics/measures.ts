/** From the marks of methods and annotators to their figures. */

import {
  accuracyOf,
  type Confusion,
  confusionOf,
  kappaOf,
  pairsOf,
  sumOfConfusions,
  UNJUDGED,
} from "../../common/confusion.js";
import { groupBy } from "../../common/group-by.js";
import { argMax, maximum, mean } from "../../common/statistics.js";
import { type Case, focusOf } from "../../training/cases.js";
import type { Mark, Marks } from "../marks.js";
import { type EvaluateOptions, seedOf } from "../options.js";
import type { Comparison, Measures } from "../types.js";
import { agreementOf, aucOf, meanAgreement } from "./agreement.js";
import { bootstrapClusters, kappaInterval, mcNemar } from "./significance.js";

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
    kappaInterval: kappaInterval(clusterConfusions(tests, marks), seedOf(options)),
    auc: mean(judges.map((judge) => aucOf(judge, scores))),
    confusion: sumOfConfusions(confusions),
    ...(union.length > 0 && { union: agreementOf(confusionOf(union, levels)) }),
    ...(options.levels === 3 && { threeLevels: threeLevelsOf(judges.map((judge) => confusionOf(judge, levels, 3))) }),
    ...(options.focus && {
      topWord: mean(tests.flatMap((test, i) => topWordIsRight(test, marks[i])).map(Number)),
      positions: positionsOf(tests, marks),
    }),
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

function judgesOf(tests: readonly Case[]): number[][] {
  return tests[0].judges.map((_, judge) => tests.flatMap((test) => test.judges[judge]));
}

function clusterConfusions(tests: readonly Case[], marks: Marks): Confusion[][] {
  return bootstrapClusters(tests).map((members) => {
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

/** Cho et al., Tables 4 and 5: each position in the utterance is a class. */
function positionsOf(tests: readonly Case[], marks: Marks): Measures["positions"] {
  const focused = [...tests.keys()].filter((i) => focusOf(tests[i]) >= 0);
  const reference = focused.map((i) => focusOf(tests[i]));
  const chosen = focused.map((i) => argMax(marks[i].map(({ score }) => score)));
  const confusion = confusionOf(reference, chosen, maximum([...reference, ...chosen]) + 1);
  const { precision, recall, f } = meanAgreement(
    [...new Set(reference)].map((position) => {
      const isHere = (other: number) => other === position;
      return confusionOf(reference.map(isHere), chosen.map(isHere));
    }),
  );
  return { precision, recall, f, confusion };
}

function unitsAreRight({ truth }: Case, marks: readonly Mark[]): boolean[] {
  return marks.flatMap(({ level }, i) => (truth[i] === UNJUDGED ? [] : level > 0 === truth[i] > 0));
}

/** Empty unless the utterance marks exactly one word. */
function topWordIsRight(test: Case, marks: readonly Mark[]): boolean[] {
  const focus = focusOf(test);
  const top = argMax(marks.map(({ score }) => score));
  return focus < 0 ? [] : [top === focus && marks[top].score > -Infinity];
}
