/** Divisions into training and test utterances, so that nothing is scored on what it was fitted to. */

import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { seededRandom, shuffled } from "../common/random.js";
import { argMin } from "../common/statistics.js";
import type { Case } from "../training/cases.js";
import type { Speech } from "../training/examples.js";
import { type EvaluateOptions, FOLD_OPTIONS, seedOf } from "./options.js";
import type { FoldKind, Folds } from "./types.js";

export interface Fold {
  readonly training: readonly Case[];
  readonly test: readonly Case[];
  /** All the speech that is not held out, labelled or not, from which the published method counts. */
  readonly speech: readonly Pick<Speech, "voice">[];
}

interface Division {
  readonly by: FoldKind;
  readonly folds: readonly Fold[];
}

const SPEAKER_RULE = 'A speaker is the participant, the tier\'s affix or the file name before "_".';

/** Tamburini et al. train on five parts and test on one, twenty times. */
const RANDOM_SPLITS = { testShare: 1 / 6, repeats: 20 };

const GROUP_OF = {
  speaker: ({ example }: Case) => example.speaker,
  recording: ({ example }: Case) => example.recording,
  utterance: (labelled: Case) => labelled,
};

/** `speech` is all that was read, labelled or not. */
export function makeFolds(cases: readonly Case[], speech: readonly Speech[], options: EvaluateOptions): Division {
  if (cases.length < 2) {
    throw new InputError("Only one utterance is labelled, so none is left to test on after fitting. Label more.");
  }
  const groupsBy = (kind: keyof typeof GROUP_OF) => [...groupBy<Case, unknown>(cases, GROUP_OF[kind]).values()];
  // A voice without a name may be anyone's, so holding it out shows nothing about new speakers.
  const unnamed = cases.find(({ example }) => !example.speaker)?.example.recording;
  const kinds = unnamed ? (["recording"] as const) : (["speaker", "recording"] as const);
  const by = options.folds ?? kinds.find((kind) => groupsBy(kind).length > 1) ?? "utterance";
  if (by === "speaker" && unnamed) {
    throw new InputError(
      `${unnamed}: Nothing says who speaks. ${SPEAKER_RULE} Name the speakers, or leave out --folds.`,
    );
  }
  const tests = by === "random" ? randomTests(cases, options) : dealt(groupsBy(by), options);
  if (by !== "random" && tests.length < 2) {
    const rule = by === "speaker" ? ` ${SPEAKER_RULE}` : "";
    throw new InputError(`Folds by ${by} need two or more, but the labels have only one.${rule} Leave out --folds.`);
  }
  const folds = tests.map((test) => {
    const heldOut = new Set(test);
    return { test, training: cases.filter((labelled) => !heldOut.has(labelled)), speech: apartFrom(test, by, speech) };
  });
  return { by, folds };
}

export function describeFolds({ by, folds }: Division): Folds {
  const speakers = folds.map(({ test }) => [...new Set(test.map(GROUP_OF.speaker))]);
  return { by, count: folds.length, ...(by === "speaker" && { speakers }) };
}

function apartFrom(test: readonly Case[], by: FoldKind, speech: readonly Speech[]): Pick<Speech, "voice">[] {
  if (by === "speaker" || by === "recording") {
    const heldOut = new Set(test.map(GROUP_OF[by]));
    return speech.filter((other) => other[by] && !heldOut.has(other[by]));
  }
  const heldOut = new Set(test.map(({ utterance }) => utterance));
  return speech.map(({ voice }) => ({
    voice: { ...voice, utterances: voice.utterances.filter((utterance) => !heldOut.has(utterance)) },
  }));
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
