/** Trains a system's learner for one kind of file. */

import { InputError } from "../common/errors.js";
import { shuffled } from "../common/random.js";
import { argMin } from "../common/statistics.js";
import type { Example } from "../speech/voice.js";
import { type AvailableTiers, limitedTo } from "./available-tiers.js";
import { type CueName, isAmongCues } from "./cues.js";
import { encoder, fitColumns, pruneColumns } from "./encoding.js";
import { featureNames, measure } from "./features/index.js";
import { strongestOnly } from "./labels.js";
import type { Training } from "./learners/learner.js";
import { learnerOf, shapeOf } from "./model.js";
import { judgeOf, predictionsFor } from "./prediction.js";
import type { Design, Fit } from "./types.js";
import { unitsOf } from "./units.js";

interface Fitting extends Training {
  readonly prune?: number;
  readonly cues?: readonly CueName[];
  readonly marksWholeWords: boolean;
}

type Labelled = ReturnType<typeof labelledUtterances>[number];

/** The shifts are set on this many utterances at most, since judging all would make nearest neighbours quadratic. */
const BALANCING_UTTERANCES = 500;

export function fitLearner(design: Design, tiers: AvailableTiers, examples: readonly Example[], fitting: Fitting): Fit {
  // Only the maximum lets one syllable decide a word. The other integrations want all to carry its label.
  const onStrongest =
    fitting.marksWholeWords && design.unit !== "word" && (design.integration === "maximum" || tiers === "audio");
  const utterances = examples.flatMap((example) => labelledUtterances(design, tiers, example, onStrongest));
  const names = featureNames(design);
  const { cues } = fitting;
  const rows = utterances.flatMap(({ values, judged }) => judged(values));
  const labels = utterances.flatMap(({ labels, judged }) => judged(labels));
  const varying = fitColumns(names, rows, labels).filter(({ feature }) => !cues || isAmongCues(feature, cues));
  if (varying.length === 0) {
    throw new InputError("No feature varies among the labelled units. Check that the recordings hold the speech.");
  }
  const columns = fitting.prune === undefined ? varying : pruneColumns(varying, fitting.prune, { names, rows, labels });
  const encode = encoder(names, columns, design.context);
  // A unit that is left out still lends its neighbours their context.
  const sequences = utterances.map(({ values, labels, judged }) => ({
    rows: judged(encode(values)),
    labels: judged(labels),
  }));
  const learned = learnerOf(design).train({ sequences, ...shapeOf(design, columns) }, fitting);
  const fit = { evidence: tiers, columns, learned };
  return { ...fit, shifts: balance(design, fit, shuffled(utterances, fitting.random).slice(0, BALANCING_UTTERANCES)) };
}

function labelledUtterances(design: Design, tiers: AvailableTiers, example: Example, onStrongest: boolean) {
  const { voice, reference } = example;
  const seen = limitedTo(voice, tiers);
  const units = unitsOf(seen, design);
  const values = measure(seen, units, design);
  return voice.utterances.flatMap((utterance, at) => {
    if (units[at].length === 0 || !reference.covers(utterance)) return [];
    const syllables = units[at].map(({ syllable }) => syllable);
    const levels =
      onStrongest && voice.hasWords
        ? strongestOnly(example, utterance.words, syllables)
        : units[at].map(({ bearer }) => reference.levelOf(bearer));
    const labels = levels.map((level) => Math.min(level, design.levels - 1));
    const leftOut = units[at].map(({ bearer }) => reference.leavesOut?.(bearer));
    const judged = <T>(items: readonly T[]) => items.filter((_, index) => !leftOut[index]);
    return leftOut.every(Boolean) ? [] : [{ example, at, syllables, values: values[at], labels, judged }];
  });
}

/**
 * Integration and rare classes both move a learner's probabilities: the maximum of a word's windows, say, is nearly
 * always high. The shifts make it mark, at even odds, as many words and syllables as the labels do.
 */
function balance(design: Design, fit: Omit<Fit, "shifts">, utterances: readonly Labelled[]): Fit["shifts"] {
  const judge = judgeOf(design, fit);
  const judges = new Map([...new Set(utterances.map(({ example }) => example))].map((one) => [one, judge(one.voice)]));
  const outcomes = { word: [] as Outcome[], syllable: [] as Outcome[] };
  for (const { example, at, syllables, labels } of utterances) {
    const judged = judges.get(example)?.(at) ?? [];
    for (const word of predictionsFor("word", example.voice.utterances[at].words, judged, design)) {
      if (example.reference.leavesOut?.(word)) continue;
      outcomes.word.push({ logOdds: word.logOdds, level: example.reference.levelOf(word) });
    }
    predictionsFor("syllable", syllables, judged, design).forEach(({ logOdds }, index) => {
      if (!example.reference.leavesOut?.(syllables[index])) outcomes.syllable.push({ logOdds, level: labels[index] });
    });
  }
  return { word: shiftFor(outcomes.word), syllable: shiftFor(outcomes.syllable) };
}

interface Outcome {
  readonly logOdds: number;
  readonly level: number;
}

/** Puts even odds in the gap between two scores that leaves most nearly as many units below it as are not prominent. */
function shiftFor(outcomes: readonly Outcome[]): number {
  const sorted = outcomes.map(({ logOdds }) => logOdds).sort((a, b) => a - b);
  const plain = outcomes.filter(({ level }) => level === 0).length;
  const gaps = [...sorted.keys()].filter((below) => sorted[below] > sorted[below - 1] + 1e-9);
  if (gaps.length === 0) return 0;
  const below = gaps[argMin(gaps.map((below) => Math.abs(below - plain)))];
  return -(sorted[below - 1] + sorted[below]) / 2 || 0;
}
