/** Divisions into training and test utterances, so that nothing is scored on what it was fitted to. */
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { seededRandom, shuffled } from "../common/random.js";
import { argMin } from "../common/statistics.js";
import type { Case } from "../training/cases.js";
import { type EvaluateOptions, FOLD_OPTIONS, seedOf } from "./options.js";
import type { FoldKind } from "./types.js";

export interface Fold {
  readonly training: readonly Case[];
  readonly test: readonly Case[];
}

/** Tamburini et al. train on five parts and test on one, twenty times. */
const RANDOM_SPLITS = { testShare: 1 / 6, repeats: 20 };

const GROUP_OF = {
  speaker: ({ example }: Case) => example.speaker,
  recording: ({ example }: Case) => example.recording,
  utterance: (labelled: Case) => labelled,
};

export function makeFolds(cases: readonly Case[], options: EvaluateOptions): { by: FoldKind; folds: Fold[] } {
  if (cases.length < 2) {
    throw new InputError("Only one utterance is labelled, so none is left to test on after fitting. Label more.");
  }
  const groupsBy = (kind: keyof typeof GROUP_OF) => [...groupBy<Case, unknown>(cases, GROUP_OF[kind]).values()];
  const by =
    options.folds ?? (["speaker", "recording"] as const).find((kind) => groupsBy(kind).length > 1) ?? "utterance";
  const tests = by === "random" ? randomTests(cases, options) : dealt(groupsBy(by), options);
  if (by !== "random" && tests.length < 2) {
    const rule =
      by === "speaker" ? ' A speaker is the participant, the tier\'s affix or the file name before "_".' : "";
    throw new InputError(`Folds by ${by} need two or more, but the labels have only one.${rule} Leave out --folds.`);
  }
  const folds = tests.map((test) => {
    const heldOut = new Set(test);
    return { test, training: cases.filter((labelled) => !heldOut.has(labelled)) };
  });
  return { by, folds };
}

/** A fold for each group or, when there are too many, folds of about equal size. */
function dealt(groups: readonly Case[][], { foldCount = FOLD_OPTIONS.foldCount.default }: EvaluateOptions): Case[][] {
  const tests = Array.from({ length: Math.min(foldCount, groups.length) }, (): Case[] => []);
  for (const group of groups.toSorted((a, b) => b.length - a.length)) {
    const smallest = tests[argMin(tests.map((test) => test.length))];
    for (const labelled of group) smallest.push(labelled);
  }
  return tests;
}

function randomTests(cases: readonly Case[], options: EvaluateOptions): Case[][] {
  const random = seededRandom(seedOf(options));
  const size = Math.max(1, Math.round(RANDOM_SPLITS.testShare * cases.length));
  return Array.from({ length: options.repeats ?? RANDOM_SPLITS.repeats }, () => shuffled(cases, random).slice(0, size));
}
