/** 3PRO as Kakouros and Räsänen (2016) published it. */

import { UtteranceFrames } from "../../speech/utterance-frames.js";
import {
  type Decoding,
  decodingOf,
  type ScoredUnit,
  type Scorer,
  type Utterance,
  type Voice,
} from "../../speech/voice.js";
import { chooseFocus } from "../decisions.js";
import {
  type DecisionOptions,
  type Feature,
  PUBLISHED_OPTIONS,
  type PublishedOptions,
  windowSeconds,
} from "../options.js";
import { decodeWindows, decodeWords } from "./decoding.js";
import { DEFAULT_FEATURES, ngramsFor, normalisedFeature, type PublishedModel, shapeFor } from "./model.js";
import { surprisalUnder } from "./ngrams.js";

type Options = PublishedOptions & Pick<DecisionOptions, "focus"> & { readonly decoding?: Decoding };

/** The function from an utterance to the frame surprisals of each chosen feature. */
export function featureSurprisals(
  model: PublishedModel,
  decoding: Decoding,
  options: PublishedOptions,
): (frames: UtteranceFrames) => Float32Array[] {
  const features = featuresOf(options);
  const measures = features.map((feature) => surprisalUnder(ngramsFor(model, feature, shapeFor(decoding, options))));
  return (frames) => features.map((feature, i) => measures[i](normalisedFeature(frames, feature)));
}

function featuresOf(options: PublishedOptions): readonly Feature[] {
  return options.tracks ? [...new Set(options.tracks)] : DEFAULT_FEATURES;
}

export function publishedScorer(model: PublishedModel, options: Options): Scorer {
  const {
    lambda = PUBLISHED_OPTIONS.lambda.default,
    delta = PUBLISHED_OPTIONS.delta.default,
    window = PUBLISHED_OPTIONS.window.default,
  } = options;
  const seconds = windowSeconds(window);
  const prepared: Partial<Record<Decoding, ReturnType<typeof featureSurprisals>>> = {};

  function decode(voice: Voice, utterance: Utterance): ScoredUnit[] {
    const decoding = decodingOf(voice, options);
    prepared[decoding] ??= featureSurprisals(model, decoding, options);
    const frames = new UtteranceFrames(voice.tracks, utterance);
    const surprisals = prepared[decoding](frames);
    if (decoding === "word") return decodeWords(frames, utterance.words, surprisals, lambda);
    const units = voice.hasWords ? utterance.words : frames.syllables();
    return decodeWindows(frames, units, surprisals, seconds, delta);
  }

  return {
    cues: () => featuresOf(options),
    score: (voice) =>
      voice.utterances
        .map((utterance) => decode(voice, utterance))
        .map((units) => (options.focus ? withFocus(units) : units)),
  };
}

function withFocus(units: readonly ScoredUnit[]): ScoredUnit[] {
  const decisions = chooseFocus(
    units.map((unit) => unit.score),
    (score, higher) => Math.exp(2 * (score - higher)),
  );
  return units.map((unit, i) => ({ ...unit, ...decisions[i] }));
}
