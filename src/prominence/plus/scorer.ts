import { argMax, logistic, mean } from "../../common/statistics.js";
import { decide } from "../decisions.js";
import type { DecisionOptions } from "../options.js";
import { jointSurprisal } from "../published/decoding.js";
import { featureSurprisals } from "../published/scorer.js";
import { during, UtteranceFrames } from "../utterance-frames.js";
import type { Scorer, Utterance, Voice } from "../voice.js";
import { contoursOf } from "./contours.js";
import { CUES } from "./cues.js";
import type { PlusModel } from "./model.js";
import { dot } from "./regression.js";

export function cueReader(model: PlusModel) {
  const surprisalsOf = featureSurprisals(model.counts, "word", {});
  return (voice: Voice, utterance: Utterance) => {
    const frames = new UtteranceFrames(voice.tracks, utterance);
    const contours = contoursOf(frames, jointSurprisal(surprisalsOf(frames)));
    const units = voice.hasWords ? utterance.words : frames.syllables().map((syllable) => ({ ...syllable, label: "" }));
    const columns = Object.values(CUES).map((cue) => units.map((unit) => cue(contours, frames.rangeOf(unit))));
    const means = columns.map(mean);
    return units.map((unit, i) => {
      const range = frames.rangeOf(unit);
      const peak = frames.timeOf(range.from + argMax(during(contours.sonority, range)), unit);
      return {
        start: unit.start,
        end: unit.end,
        label: unit.label,
        peak,
        row: [1, ...columns.map((column, cue) => column[i] - means[cue])],
      };
    });
  };
}

export function plusScorer(model: PlusModel, options: DecisionOptions): Scorer {
  const read = cueReader(model);
  return {
    cues: () => Object.keys(CUES),
    score: (voice) =>
      voice.utterances.map((utterance) => {
        const units = read(voice, utterance);
        const scores = units.map(({ row }) => logistic(dot(row, model.weights)));
        const decisions = decide(scores, options);
        return units.map(({ row, ...unit }, i) => ({
          ...unit,
          ...decisions[i],
          score: scores[i],
          shares: row.map((value, cue) => value * model.weights[cue]).slice(1),
        }));
      }),
  };
}
