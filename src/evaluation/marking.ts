/** Runs methods on the test utterances, fitting them first where they have no model. */

import { InputError } from "../common/errors.js";
import { createDetector } from "../detection/detector.js";
import { type Model, trainModel } from "../detection/methods.js";
import type { TrainingOptions } from "../detection/options.js";
import { voiceWithoutWords } from "../detection/voices.js";
import { onlySpeech } from "../prominence/only-speech.js";
import type { Progress, Scorer, Voice } from "../speech/voice.js";
import { availableTiersOf } from "../supervised/available-tiers.js";
import { type Case, examplesOf } from "../training/cases.js";
import type { ComparedMethod } from "./compared-methods.js";
import type { Fold } from "./folds.js";
import { type Mark, markByPeaks } from "./marks.js";
import type { EvaluateOptions } from "./options.js";

export class Marker {
  private readonly options: EvaluateOptions;
  private readonly wordless = new Map<Voice, Voice>();

  constructor(options: EvaluateOptions) {
    this.options = options;
  }

  /** The marks for each fold's test cases in turn, by a model that has not seen them. */
  async markByFolds(row: ComparedMethod, folds: readonly Fold[], progress?: Progress): Promise<Mark[][]> {
    const fitted = { ...row, options: { ...row.options, fallbacks: this.needsFallbacks(folds) } };
    const marks: Mark[][][] = [];
    for (const [i, fold] of folds.entries()) {
      try {
        const model = await fit(fitted, fold, (share) => progress?.((i + share) / folds.length));
        marks.push(await this.mark(model, row.options, fold.test));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(`${row.name}, fold ${i + 1} of ${folds.length}: ${error.message}`);
      }
      progress?.((i + 1) / folds.length);
    }
    return marks.flat();
  }

  /** One list for each case, as `3pro detect` would mark it. */
  async mark(model: Model, options: TrainingOptions, cases: readonly Case[]): Promise<Mark[][]> {
    const scorer = await this.scorerFor(model, options);
    const readers = new Map<Voice, (labelled: Case) => Mark[]>();
    return cases.map((labelled) => {
      const { voice } = labelled.example;
      const read = readers.get(voice) ?? this.readerOf(scorer, voice);
      readers.set(voice, read);
      return read(labelled);
    });
  }

  /** A method needs its extra fits only when it may be tested with fewer tiers than it was trained with. */
  private needsFallbacks([{ training, test }]: readonly Fold[]): boolean {
    const hidesWords = this.options.audioAlone || this.options.decoding === "window";
    return hidesWords || new Set([...training, ...test].map(({ example }) => availableTiersOf(example.voice))).size > 1;
  }

  private async scorerFor(model: Model, options: TrainingOptions): Promise<Scorer> {
    const detector = await createDetector(options, model);
    if (this.options.scoreBy !== "syllable" || model.method === "plus" || model.method === "3pro")
      return detector.scorer;
    const { syllableScorer } = await import("../supervised/index.js");
    const bySyllable = syllableScorer(model, detector.options);
    return bySyllable ? onlySpeech(bySyllable, detector.options) : detector.scorer;
  }

  private readerOf(scorer: Scorer, voice: Voice): (labelled: Case) => Mark[] {
    const heard = this.options.audioAlone ? this.withoutWords(voice) : voice;
    const scored = scorer.score(heard);
    if (heard.hasWords && this.options.scoreBy !== "syllable") {
      return ({ index }) => scored[index].map(({ level, score }) => ({ level, score }));
    }
    const byPeak = scored.flat().sort((a, b) => a.peak - b.peak);
    return ({ units }) => units.map((unit) => markByPeaks(unit, byPeak));
  }

  private withoutWords(voice: Voice): Voice {
    const wordless = this.wordless.get(voice) ?? voiceWithoutWords(voice.tracks, this.options);
    this.wordless.set(voice, wordless);
    return wordless;
  }
}

function fit({ method, options }: ComparedMethod, { training, speech }: Fold, progress?: Progress): Promise<Model> {
  if (method === "3pro") return trainModel(method, speech, options);
  return trainModel(method, examplesOf(training), options, progress);
}
