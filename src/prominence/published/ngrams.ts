/** Eq. 3: n-gram statistics of one quantised feature. */
import { lookedUp } from "../../signal/contour.js";
import { quantise, trainCodebook } from "./codebook.js";

/** Added to every count, so that an unseen n-gram is very surprising but not infinitely so. */
const PSEUDO_COUNT = 0.1;
/** The codebook is fitted to a histogram this fine, so that its cost does not grow with the corpus. */
const HISTOGRAM_BINS = 1000;
/** With up to so many possible n-grams, the surprisal of each is worked out beforehand. */
const LARGEST_TABLE = 4096;

export interface Ngrams {
  readonly order: number;
  readonly codebook: readonly number[];
  /**
   * The n-grams that were seen, as `quantise` numbers them, in ascending order. Each is given as its distance from the
   * one before, which halves the size of a model file.
   */
  readonly steps: readonly number[];
  readonly counts: readonly number[];
}

/** Learns from the normalised track of each utterance. */
export function trainNgrams(contours: readonly Float32Array[], size: number, order: number): Ngrams {
  const histogram = new Float64Array(HISTOGRAM_BINS + 1);
  for (const contour of contours) for (const value of contour) histogram[Math.round(value * HISTOGRAM_BINS)]++;
  const points = histogram.map((_, bin) => bin / HISTOGRAM_BINS);
  const codebook = trainCodebook(points, histogram, size).map((level) => Number(level.toFixed(6)));

  const counts = new Map<number, number>();
  for (const contour of contours) for (const gram of quantise(contour, codebook, order)) add(counts, gram, 1);
  return toNgrams(order, codebook, counts);
}

/** The statistics for a lower order or fewer levels, by adding up counts. Each new level joins neighbouring old ones. */
export function coarsen(fine: Ngrams, size: number, order: number): Ngrams {
  const base = fine.codebook.length;
  if (size === base && order === fine.order) return fine;
  const grams = seenGrams(fine);
  const weights = new Float64Array(base);
  for (let i = 0; i < grams.length; i++) weights[grams[i] % base] += fine.counts[i];
  const codebook = size === base ? fine.codebook : trainCodebook(fine.codebook, weights, size);
  const levelOf = quantise(Float32Array.from(fine.codebook), codebook);

  const counts = new Map<number, number>();
  for (let i = 0; i < grams.length; i++) {
    let gram = 0;
    for (let digit = order - 1; digit >= 0; digit--)
      gram = gram * size + levelOf[Math.floor(grams[i] / base ** digit) % base];
    add(counts, gram, fine.counts[i]);
  }
  return toNgrams(order, codebook, counts);
}

/** The function from a normalised track to each frame's surprisal, -log10 P(level | the levels before it). */
export function surprisalUnder(ngrams: Ngrams): (contour: Float32Array) => Float32Array {
  const { order, codebook, counts } = ngrams;
  const grams = seenGrams(ngrams);
  const size = codebook.length;
  const contextCounts = new Map<number, number>();
  for (let i = 0; i < grams.length; i++) add(contextCounts, Math.floor(grams[i] / size), counts[i]);
  const seen = new Map(grams.map((gram, i) => [gram, counts[i]]));
  const surprisalOf = (gram: number) =>
    Math.log10(
      ((contextCounts.get(Math.floor(gram / size)) ?? 0) + size * PSEUDO_COUNT) /
        ((seen.get(gram) ?? 0) + PSEUDO_COUNT),
    );
  if (size ** order > LARGEST_TABLE)
    return (contour) => Float32Array.from(quantise(contour, codebook, order), surprisalOf);
  const table = new Float32Array(size ** order).map((_, gram) => surprisalOf(gram));
  return (contour) => lookedUp(table, quantise(contour, codebook, order));
}

function add(counts: Map<number, number>, key: number, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

function toNgrams(order: number, codebook: readonly number[], counts: Map<number, number>): Ngrams {
  const grams = [...counts.keys()].sort((a, b) => a - b);
  const steps = grams.map((gram, i) => gram - (i > 0 ? grams[i - 1] : 0));
  return { order, codebook, steps, counts: grams.map((gram) => counts.get(gram) ?? 0) };
}

function seenGrams({ steps }: Ngrams): number[] {
  let gram = 0;
  return steps.map((step) => {
    gram += step;
    return gram;
  });
}
