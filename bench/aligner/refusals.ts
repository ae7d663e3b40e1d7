/** How often right and wrong annotations are refused. */
import type { Sentence } from "../../scripts/aligner/corpus.js";
import { seededRandom, shuffled } from "../../src/common/random.js";
import { shiftedBy } from "../../src/common/shifted.js";
import type { Interval } from "../../src/common/span.js";
import { mean } from "../../src/common/statistics.js";
import type { AcousticModel } from "../../src/speech/aligner/acoustic-model.js";
import { judgeFit, LEAST_OFFSET } from "../../src/speech/aligner/fit.js";
import { alignPassages } from "../../src/speech/aligner/index.js";
import { timedWord } from "../../src/speech/aligner/tokens.js";
import { jittered, joinedSentences, lookalikeOf } from "./material.js";

export const TIMED_COLUMNS = [
  "pairs",
  "right",
  "right, 100 ms loose",
  "right, in codes",
  "another recording's",
  "shifted by 0.2 s",
  "by 3 s",
];

/** For recordings of `size` sentences each. */
export function timedRefusals(model: AcousticModel, sentences: readonly Sentence[], size: number): string[] {
  const random = seededRandom(1);
  const mixed = shuffled(sentences, random).sort((a, b) => a.set.localeCompare(b.set));
  const pairs = Array.from({ length: Math.floor(mixed.length / size) }, (_, i) => {
    const own = mixed.slice(i * size, (i + 1) * size);
    const { audio, words = [] } = joinedSentences(own);
    return { audio, words, wrong: joinedSentences(own.map((one) => lookalikeOf(one, sentences))).words ?? [] };
  });
  const share = (wordsOf: (pair: (typeof pairs)[number]) => readonly Interval[]) =>
    percent(
      pairs.map((pair) => {
        const { kind } = judgeFit(model, pair.audio, wordsOf(pair).map(timedWord), LEAST_OFFSET.annotation);
        return kind !== "heard" && kind !== "unheard";
      }),
    );
  const shifted = (words: readonly Interval[], seconds: number) => {
    const signed = random() < 0.5 ? seconds : -seconds;
    return words.map((word) => shiftedBy(word, signed));
  };
  return [
    `${pairs.length}`,
    share(({ words }) => words),
    share(({ words }) => jittered(words, 0.1, random)),
    share(({ words }) => words.map((word, i) => ({ ...word, label: words.length % 2 ? `w${i}` : "word" }))),
    share(({ wrong }) => wrong),
    share(({ words }) => shifted(words, 0.2)),
    share(({ words }) => shifted(words, 3)),
  ];
}

export const TEXT_COLUMNS = ["pairs", "right", "another recording's"];

/** For one sentence of text without times. */
export function textRefusals(model: AcousticModel, sentences: readonly Sentence[]): string[] {
  const share = (textOf: (sentence: Sentence) => Sentence) =>
    percent(
      sentences.map(
        (one) => !alignPassages(one.audio, [{ span: one.span, tokens: textOf(one).tokens }], model)[0].fits,
      ),
    );
  return [`${sentences.length}`, share((one) => one), share((one) => lookalikeOf(one, sentences))];
}

function percent(refused: readonly boolean[]): string {
  return `${(100 * mean(refused.map(Number))).toFixed(1)}%`;
}
