/** Annotations as users bring them, made from sentences with careful word times. */
import type { Sentence } from "../../scripts/aligner/corpus.js";
import type { Random } from "../../src/common/random.js";
import { shiftedBy } from "../../src/common/shifted.js";
import { durationOf, type Interval } from "../../src/common/span.js";
import { argMin } from "../../src/common/statistics.js";
import { FRAME_STEP, type FrameTracks, framesOf, MEL_BANDS, TRACK_NAMES } from "../../src/signal/tracks.js";

/** Sentences end to end, as one recording. */
export function joinedSentences(sentences: readonly Sentence[]): Sentence {
  const parts = sentences.map(({ audio, span }) => ({ audio, ...framesOf(audio, span) }));
  const bytesOf = (name: "bands" | "activity", width: number) =>
    Buffer.concat(parts.map(({ audio, from, to }) => audio[name].subarray(width * from, width * to)));
  const tracks = TRACK_NAMES.map((name) => [
    name,
    Float32Array.from(parts.flatMap(({ audio, from, to }) => [...audio[name].subarray(from, to)])),
  ]);
  let end = 0;
  const words = parts.flatMap(({ from, to }, i) => {
    end += (to - from) * FRAME_STEP;
    return sentences[i].words?.map((word) => shiftedBy(word, end - to * FRAME_STEP)) ?? [];
  });
  const audio: FrameTracks = {
    ...Object.fromEntries(tracks),
    bands: bytesOf("bands", MEL_BANDS),
    activity: bytesOf("activity", 1),
    start: 0,
    end,
  };
  return { ...sentences[0], audio, span: { start: 0, end }, tokens: sentences.flatMap(({ tokens }) => tokens), words };
}

/** Each sentence's nearest in length among those of its set with other words. */
export function lookalikeOf(sentence: Sentence, all: readonly Sentence[]): Sentence {
  const wordsIn = ({ tokens }: Sentence) => tokens.slice(0, 4).map(({ label }) => label.toLowerCase());
  const own = wordsIn(sentence);
  const others = all.filter(
    (other) =>
      other.set === sentence.set &&
      wordsIn(other).filter((word) => own.includes(word)).length < Math.min(2, own.length),
  );
  return others[argMin(others.map(({ span }) => Math.abs(durationOf(span) - durationOf(sentence.span))))];
}

/** Every boundary moves by Gaussian noise with this standard deviation, in seconds. */
export function jittered<T extends Interval>(words: readonly T[], deviation: number, random: Random): T[] {
  const gaussian = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const edges = [...new Set(words.flatMap(({ start, end }) => [start, end]))];
  const moved = edges.map((edge) => Math.max(0, edge + deviation * gaussian())).sort((a, b) => a - b);
  const places = new Map(edges.map((edge, i) => [edge, moved[i] + i * 1e-6]));
  return words.map((word) => ({ ...word, start: places.get(word.start) ?? 0, end: places.get(word.end) ?? 0 }));
}

/** Each word starts where the one before ends, as many recognisers have it. */
export function absorbingPauses<T extends Interval>(words: readonly T[]): T[] {
  return words.map((word, i) => ({ ...word, start: words[i - 1]?.end ?? 0 }));
}
