/**
 * The published method over a grid of parameters. Each step runs only as often as the parameters before it change:
 * the tracks once, the surprisals once for each Q and n, and the word scores once for every λ.
 */

import { UNJUDGED } from "../../common/confusion.js";
import { builtInModel } from "../../detection/methods.js";
import { speechAmong } from "../../prominence/only-speech.js";
import { type Feature, PUBLISHED_OPTIONS, type PublishedOptions, windowSeconds } from "../../prominence/options.js";
import { decodeWords, durationFactors, jointSurprisal, prominenceCurve } from "../../prominence/published/decoding.js";
import { DEFAULT_FEATURES, type PublishedModel, trainPublished } from "../../prominence/published/model.js";
import { featureSurprisals } from "../../prominence/published/scorer.js";
import { findPeaks, minMaxNormalised } from "../../signal/contour.js";
import type { FrameRange } from "../../signal/tracks.js";
import { withCurves } from "../../signal/workspace.js";
import { UtteranceFrames } from "../../speech/utterance-frames.js";
import type { Progress } from "../../speech/voice.js";
import type { Case } from "../../training/cases.js";
import type { ComparedMethod } from "../compared-methods.js";
import type { Fold } from "../folds.js";
import { confusionsIn, meanAgreement } from "../metrics/agreement.js";
import type { Sweep, SweepPoint, SweptValues } from "../types.js";
import { type Grid, SWEPT_PARAMETERS } from "./grids.js";

/** The counts that score a fold under some settings. */
type CountsFor = (fold: Fold, settings: PublishedOptions & Pick<Grid, "decoding">) => PublishedModel;

/** What no swept parameter touches. */
interface Prepared {
  readonly labelled: Case;
  readonly frames: UtteranceFrames;
  readonly factors: Float32Array;
  readonly ranges: readonly FrameRange[];
  readonly isSpeech: readonly boolean[];
  /** The judges' labels, then their union if there is one. */
  readonly references: readonly (readonly number[])[];
}

/** For each value of λ or L, which units are marked. */
type Decoder = (
  prepared: Prepared,
  surprisals: Float32Array[],
  visit: (step: number, marked: boolean[]) => void,
) => void;

/** `published` is the method whose counts are used, or which is fitted for each fold. */
export async function runSweeps(
  grids: readonly Grid[],
  published: ComparedMethod,
  folds: readonly Fold[],
  options: PublishedOptions,
  progress: Progress,
): Promise<Sweep[]> {
  const { origin, model } = published;
  const counts = origin === "built-in" ? await builtInModel("3pro", { order: PUBLISHED_OPTIONS.order.max }) : model;
  const countsFor: CountsFor = ({ speech }, settings) =>
    (counts as PublishedModel | undefined) ??
    trainPublished(
      speech.map(({ voice }) => voice),
      settings,
    );
  const parts = counts ? [{ training: [], speech: [], test: folds.flatMap(({ test }) => test) }] : folds;
  return grids.map((grid, i) =>
    runSweep(grid, parts, countsFor, options, (share) => progress((i + share) / grids.length)),
  );
}

function runSweep(
  { decoding, axes }: Grid,
  folds: readonly Fold[],
  countsFor: CountsFor,
  options: PublishedOptions,
  progress: Progress,
): Sweep {
  const last = decoding === "word" ? "lambda" : "window";
  const given = axes[last] ?? [options[last] ?? PUBLISHED_OPTIONS[last].default];
  const steps = decoding === "word" ? given : given.map(windowSeconds);
  const decode = decoding === "word" ? wordDecoder(steps) : windowDecoder(steps, options);
  const sets = axes.tracks?.map((set) => set.split("+") as Feature[]) ?? [
    [...new Set(options.tracks ?? DEFAULT_FEATURES)],
  ];
  const tracks = [...new Set(sets.flat())];
  const shapes = (axes.codebookSize ?? [options.codebookSize]).flatMap((codebookSize) =>
    (axes.order ?? [options.order]).map((order) => ({ codebookSize, order })),
  );
  const parameters = SWEPT_PARAMETERS.filter((key) => axes[key]);
  const tests = folds.map(({ test }) => test.map(prepare));
  const [{ references, labelled }] = tests[0];

  const points: SweepPoint[] = [];
  for (const [done, shape] of shapes.entries()) {
    const settings = { ...shape, tracks, decoding };
    const tallies = sets.map(() => steps.map(() => new Float64Array(4 * references.length)));
    for (const [i, fold] of folds.entries()) {
      const surprisalsOf = featureSurprisals(countsFor(fold, settings), decoding, settings);
      for (const [j, prepared] of tests[i].entries()) {
        const surprisals = surprisalsOf(prepared.frames);
        sets.forEach((set, s) => {
          const chosen = set.map((feature) => surprisals[tracks.indexOf(feature)]);
          decode(prepared, chosen, (step, marked) => tally(tallies[s][step], prepared, marked));
        });
        progress((done + (i + j / tests[i].length) / folds.length) / shapes.length);
      }
    }
    for (const [s, set] of sets.entries()) {
      for (const [step, value] of steps.entries()) {
        const all: SweptValues = { ...shape, tracks: set.join("+"), [last]: value };
        const values = Object.fromEntries(parameters.map((key) => [key, all[key]]));
        const confusions = confusionsIn(tallies[s][step]);
        const union = labelled.union && meanAgreement(confusions.splice(-1));
        points.push({ values, ...meanAgreement(confusions), ...(union && { union }) });
      }
    }
  }
  return { decoding, parameters, points };
}

function prepare(labelled: Case): Prepared {
  const { example, utterance, units, judges, union } = labelled;
  const frames = new UtteranceFrames(example.voice.tracks, utterance);
  return {
    labelled,
    frames,
    factors: durationFactors(frames),
    ranges: units.map((unit) => frames.rangeOf(unit)),
    isSpeech: speechAmong(frames.tracks, utterance, units),
    references: union ? [...judges, union] : judges,
  };
}

function wordDecoder(lambdas: readonly number[]): Decoder {
  return ({ frames, labelled }, surprisals, visit) => {
    const words = decodeWords(frames, labelled.units, surprisals, 0);
    lambdas.forEach((lambda, step) => {
      visit(
        step,
        words.map(({ score }) => score > lambda),
      );
    });
  };
}

function windowDecoder(
  lengths: readonly number[],
  { delta = PUBLISHED_OPTIONS.delta.default }: PublishedOptions,
): Decoder {
  return ({ factors, ranges }, surprisals, visit) => {
    const surprisal = jointSurprisal(surprisals);
    lengths.forEach((seconds, step) => {
      const peaks = withCurves(() => findPeaks(minMaxNormalised(prominenceCurve(surprisal, factors, seconds)), delta));
      visit(
        step,
        ranges.map(({ from, to }) => peaks.some((peak) => peak >= from && peak < to)),
      );
    });
  };
}

/** Adds an utterance to the four cells that each reference has. */
function tally(cells: Float64Array, { references, isSpeech }: Prepared, marked: readonly boolean[]): void {
  for (let r = 0; r < references.length; r++) {
    const levels = references[r];
    for (let i = 0; i < levels.length; i++) {
      if (levels[i] !== UNJUDGED) cells[4 * r + (levels[i] > 0 ? 2 : 0) + (marked[i] && isSpeech[i] ? 1 : 0)]++;
    }
  }
}
