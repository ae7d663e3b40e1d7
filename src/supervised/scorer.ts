import { InputError } from "../common/errors.js";
import { logistic } from "../common/statistics.js";
import { decide } from "../prominence/decisions.js";
import type { DecisionOptions } from "../prominence/options.js";
import type { Scorer } from "../speech/voice.js";
import { syllabify } from "../speech/word-syllables.js";
import { offers } from "./available-tiers.js";
import { judgeOf, predictionsFor, type Target } from "./prediction.js";
import type { SupervisedModel } from "./types.js";

/** Scores a voice's words or, when it has none, its syllables. */
export function systemScorer(model: SupervisedModel, options: DecisionOptions): Scorer {
  return scorerOf(model, options, "word");
}

/** Scores a voice's syllables, which a model of whole words cannot. */
export function syllableScorer(model: SupervisedModel, options: DecisionOptions): Scorer | undefined {
  return model.unit === "word" ? undefined : scorerOf(model, options, "syllable");
}

function scorerOf(model: SupervisedModel, options: DecisionOptions, wanted: Target): Scorer {
  const fits = model.fits.map((fit) => ({ ...fit, judge: judgeOf(model, fit) }));
  return {
    cues: () => [],
    score(voice) {
      const fit = fits.find(({ evidence }) => offers(voice, evidence));
      if (!fit) {
        throw new InputError(
          `This ${model.method} model measures whole words, and the recording has no timed words. ` +
            "Align the words first, or train a model with --unit syllable.",
        );
      }
      const target = voice.hasWords ? wanted : "syllable";
      const judged = fit.judge(voice);
      const utterances =
        target === "word"
          ? voice.utterances.map(({ words }) => words)
          : syllabify(voice).map((words) => words.flatMap(({ syllables }) => syllables));
      return utterances.map((spans, at) => {
        const predictions = predictionsFor(target, spans, judged(at), model);
        const scores = predictions.map(({ logOdds }) => logistic(logOdds + fit.shifts[target]));
        const decisions = decide(
          scores,
          options,
          model.levels === 3 ? predictions.map(({ strong }) => strong) : undefined,
        );
        return predictions.map(({ start, end, label, peak }, index) => {
          return { start, end, label, peak, score: scores[index], ...decisions[index], shares: [] };
        });
      });
    },
  };
}
