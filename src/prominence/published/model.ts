/** The published method's model: codebooks and counts, learned without labels. */
import { InputError, UsageError } from "../../common/errors.js";
import { fillUnvoiced, minMaxNormalised } from "../../signal/contour.js";
import { FEATURES, type Feature, type PublishedOptions } from "../options.js";
import { UtteranceFrames } from "../utterance-frames.js";
import type { Decoding, Voice } from "../voice.js";
import { coarsen, type Ngrams, trainNgrams } from "./ngrams.js";

/** The statistics of each feature for one Q and n. */
export type Statistics = Readonly<Partial<Record<Feature, Ngrams>>>;

export interface PublishedModel {
  readonly method: "3pro";
  readonly statistics: readonly Statistics[];
}

/** The paper's best Q and n. */
const DEFAULT_SHAPES = { word: { size: 16, order: 2 }, window: { size: 8, order: 1 } };
export const DEFAULT_FEATURES: readonly Feature[] = ["energy", "f0"];

export function shapeFor(decoding: Decoding, options: PublishedOptions): { size: number; order: number } {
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

/** The model's statistics for exactly this Q and n, or else derived from the nearest finer ones. */
export function ngramsFor(
  model: PublishedModel,
  feature: Feature,
  { size, order }: { size: number; order: number },
): Ngrams {
  const [nearest] = model.statistics
    .flatMap((statistics) => statistics[feature] ?? [])
    .filter((ngrams) => ngrams.codebook.length >= size && ngrams.order >= order)
    .sort((a, b) => a.codebook.length - b.codebook.length || a.order - b.order);
  if (nearest) return coarsen(nearest, size, order);
  throw new UsageError(
    `The model has no ${feature} counts for --codebook-size ${size} and --order ${order}. Use the settings that it was trained with, or train it with these.`,
  );
}
