/** The published method's model: codebooks and counts, learned without labels. */
import { InputError, UsageError } from "../../common/errors.js";
import { fillUnvoiced, minMaxNormalised } from "../../signal/contour.js";
import { UtteranceFrames } from "../../speech/utterance-frames.js";
import type { Decoding, Voice } from "../../speech/voice.js";
import { FEATURES, type Feature, type PublishedOptions } from "../options.js";
import { coarsen, type Ngrams, trainNgrams } from "./ngrams.js";

/** The statistics of each feature for one Q and n. */
type Statistics = Readonly<Partial<Record<Feature, Ngrams>>>;

export interface PublishedModel {
  readonly method: "3pro";
  readonly statistics: readonly Statistics[];
}

/** Q and n. */
interface Shape {
  readonly size: number;
  readonly order: number;
}

/** The paper's best. */
const DEFAULT_SHAPES = { word: { size: 16, order: 2 }, window: { size: 8, order: 1 } };
export const DEFAULT_FEATURES: readonly Feature[] = ["energy", "f0"];

export function shapeFor(decoding: Decoding, options: PublishedOptions): Shape {
  const { size, order } = DEFAULT_SHAPES[decoding];
  return { size: options.codebookSize ?? size, order: options.order ?? order };
}

/** Section 2.1: a feature over one utterance, with F0 interpolated through unvoiced frames, scaled by Eq. 2. */
export function normalisedFeature(frames: UtteranceFrames, feature: Feature): Float32Array {
  const track = frames.track(feature);
  return minMaxNormalised(feature === "f0" ? fillUnvoiced(track) : track);
}

/** Learns what both decodings need, unless the options name one. */
export function trainPublished(
  voices: readonly Voice[],
  options: PublishedOptions & { decoding?: Decoding },
): PublishedModel {
  const utterances = voices.flatMap((voice) =>
    voice.utterances.map((utterance) => new UtteranceFrames(voice.tracks, utterance)),
  );
  if (utterances.length === 0) throw new InputError("The recordings hold no speech to learn from.");
  const decodings = options.decoding ? [options.decoding] : (["word", "window"] as const);
  const shapes = new Map(
    decodings.map((decoding) => shapeFor(decoding, options)).map((shape) => [JSON.stringify(shape), shape]),
  );
  const statistics = [...shapes.values()].map(({ size, order }) =>
    Object.fromEntries(
      (options.tracks ?? FEATURES).map((feature) => {
        const contours = utterances.map((frames) => normalisedFeature(frames, feature));
        return [feature, trainNgrams(contours, size, order)];
      }),
    ),
  );
  return { method: "3pro", statistics };
}

/** The coarsest statistics of the model from which those for this Q and n can be had. */
export function findNgrams(model: PublishedModel, feature: Feature, { size, order }: Shape): Ngrams | undefined {
  return model.statistics
    .flatMap((statistics) => statistics[feature] ?? [])
    .filter((ngrams) => ngrams.codebook.length >= size && ngrams.order >= order)
    .sort((a, b) => a.codebook.length - b.codebook.length || a.order - b.order)[0];
}

export function ngramsFor(model: PublishedModel, feature: Feature, shape: Shape): Ngrams {
  const nearest = findNgrams(model, feature, shape);
  if (nearest) return coarsen(nearest, shape.size, shape.order);
  throw new UsageError(
    `The model has no ${feature} counts for --codebook-size ${shape.size} and --order ${shape.order}. Use the settings that it was trained with, or train it with these.`,
  );
}
