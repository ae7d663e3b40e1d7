/** Text laid over sound: the synthetic fixtures, whose word times are exact, and real speech. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { joinedSentences } from "../../bench/aligner/material.js";
import { TEXT_COLUMNS, TIMED_COLUMNS, textRefusals, timedRefusals } from "../../bench/aligner/refusals.js";
import { sentencesIn } from "../../scripts/aligner/corpus.js";
import { shiftedBy } from "../../src/common/shifted.js";
import { mean } from "../../src/common/statistics.js";
import { acousticModelOf } from "../../src/speech/aligner/acoustic-model.js";
import { hasLooseTimes } from "../../src/speech/aligner/agreement.js";
import { judgeFit, LEAST_OFFSET } from "../../src/speech/aligner/fit.js";
import { alignPassages } from "../../src/speech/aligner/index.js";
import { timedWord } from "../../src/speech/aligner/tokens.js";
import { FIXTURES, ROOT, SHARED, testWith } from "../support/environment.js";
import { analyse, noise, silence } from "../support/sounds.js";

const recordings = await sentencesIn(join(FIXTURES, "corpus"));
const [first] = recordings;
const tokensOf = (text) => text.split(" ").map((label) => ({ label, kind: "word" }));
const errorOf = (found, truth) =>
  mean(found.flatMap(({ start, end }, i) => [start - truth[i].start, end - truth[i].end]).map(Math.abs));
const withToken = (at, token, removed = 0) => first.tokens.toSpliced(at, removed, ...[token ?? []].flat());
const alignFirst = (tokens) => alignPassages(first.audio, [{ tokens }])[0];

test("each word gets its time", () => {
  expect(recordings).toHaveLength(readdirSync(join(FIXTURES, "corpus")).length / 2);
  const aligned = recordings.flatMap((recording) => alignPassages(recording.audio, [recording]));
  expect(mean(aligned.map(({ words }, i) => errorOf(words, recordings[i].words)))).toBeLessThan(0.035);
  expect(aligned.every(({ fits }) => fits)).toBe(true);
});

describe("the other words keep their times", () => {
  test.each([
    ["a missed word", undefined, 1, 0],
    ["digits", { label: "10", kind: "word" }, 1, 1],
    ["a word that nobody could make out", { label: "xxx", kind: "unintelligible" }, 1, 1],
    ["a word that nobody said", { label: "absolutely", kind: "word" }, 0, 1],
    ["a noise", { label: "[laughs]", kind: "noise" }, 0, 1],
  ])("beside %s", (_, token, removed, added) => {
    const { fits, words } = alignFirst(withToken(2, token, removed));
    expect(fits).toBe(true);
    expect(errorOf(words.toSpliced(2, added), first.words.toSpliced(2, removed))).toBeLessThan(0.05);
  });
});

test.each([
  ["silence", silence(4)],
  ["noise", noise(4, 0.2)],
  ["a moment", silence(0.01)],
])("text is not stretched over %s", (_, samples) => {
  expect(alignPassages(analyse(samples), [{ tokens: first.tokens }])[0].fits).toBe(false);
});

test("a sentence outside the audio, or with no length, does not fit", () => {
  const spans = [
    { start: 100, end: 103 },
    { start: -9, end: -5 },
    { start: 1, end: 1 },
  ];
  const aligned = alignPassages(
    first.audio,
    spans.map((span) => ({ span, tokens: first.tokens })),
  );
  expect(aligned.map(({ fits }) => fits)).toEqual([false, false, false]);
});

describe("a long transcript without times", () => {
  const long = joinedSentences(recordings);
  const passages = recordings.map(({ tokens }) => ({ tokens }));
  const truthOf = (kept) =>
    long.words.filter((_, i) => kept(recordings.flatMap(({ words }, at) => words.map(() => at))[i]));

  test("is aligned throughout", () => {
    expect(
      errorOf(
        alignPassages(long.audio, passages).flatMap(({ words }) => words),
        long.words,
      ),
    ).toBeLessThan(0.04);
  });

  test("passes over speech that nobody transcribed", () => {
    const isKept = (i) => i < 2 || i > 5;
    const aligned = alignPassages(
      long.audio,
      passages.filter((_, i) => isKept(i)),
    );
    expect(
      errorOf(
        aligned.flatMap(({ words }) => words),
        truthOf(isKept),
      ),
    ).toBeLessThan(0.06);
  });

  test.each([1, 3])("on one line, is not squeezed into a recording that ends after part %i", (count) => {
    const cut = joinedSentences(recordings.slice(0, count));
    const tokens = recordings.slice(0, count + 1).flatMap(({ tokens }) => tokens);
    const [{ words }] = alignPassages(cut.audio, [{ tokens }]);
    expect(errorOf(words.slice(0, cut.words.length), cut.words)).toBeLessThan(0.06);
    expect(words.slice(cut.words.length).filter(Boolean).length).toBeLessThanOrEqual(1);
  });

  test("leaves out a page that nobody read", () => {
    const page = Array(12).fill({
      tokens: tokensOf("Several hundred people gathered outside the town hall on Thursday evening"),
    });
    const aligned = alignPassages(long.audio, passages.toSpliced(4, 0, ...page));
    expect(aligned.map(({ fits }) => fits)).toEqual(passages.map(() => true).toSpliced(4, 0, ...page.map(() => false)));
    expect(
      errorOf(
        aligned.filter(({ fits }) => fits).flatMap(({ words }) => words),
        long.words,
      ),
    ).toBeLessThan(0.06);
  });
});

describe("on German, which the model has never heard", () => {
  const model = acousticModelOf(JSON.parse(readFileSync(join(ROOT, "bench/left-out/aligner.json"), "utf8")));
  const german = () => sentencesIn(join(SHARED, "speech/de-emodb"), /^(03|08|13)/);
  const byColumn = (columns, cells) =>
    Object.fromEntries(columns.map((name, i) => [name, Number.parseFloat(cells[i])]));

  testWith("shared")("word boundaries are about 20 ms off, from sentences and from one transcript", async () => {
    const sentences = await german();
    const whole = joinedSentences(sentences);
    const fromSentences = sentences.flatMap((one) => alignPassages(one.audio, [one], model)[0].words);
    const fromTranscript = alignPassages(
      whole.audio,
      sentences.map(({ tokens }) => ({ tokens })),
      model,
    ).flatMap(({ words }) => words);
    for (const [found, truth] of [
      [fromSentences, sentences.flatMap(({ words }) => words)],
      [fromTranscript, whole.words],
    ]) {
      expect(found.filter(Boolean).length / found.length).toBeGreaterThan(0.99);
      expect(
        errorOf(
          found.filter(Boolean),
          truth.filter((_, i) => found[i]),
        ),
      ).toBeLessThan(0.023);
    }
  });

  testWith("shared")("target words that are picked from their sentences are not refused", async () => {
    const kinds = (await german()).map(({ audio, words }) => {
      const picked = words.filter((_, i) => i % 3 === 1).map(timedWord);
      return judgeFit(model, audio, picked, LEAST_OFFSET.annotation).kind;
    });
    expect(kinds.filter((kind) => kind !== "heard" && kind !== "unheard").length).toBeLessThan(0.02 * kinds.length);
  });

  testWith("shared")("words whose last third has slipped are refused, and the whole recording is not", async () => {
    const { audio, words } = joinedSentences((await german()).filter((_, i) => i % 3 === 0));
    const slipped = words.map((word, i) => shiftedBy(word, 3 * i < 2 * words.length ? 0 : 1.3));
    const kindOf = (given) => judgeFit(model, audio, given.map(timedWord), LEAST_OFFSET.annotation).kind;
    expect([kindOf(words), kindOf(slipped)]).toEqual(["heard", "other speech"]);
  });

  testWith("shared")("a small slip of the last half is told from a shift of the whole", async () => {
    const { audio, words } = joinedSentences((await german()).filter((_, i) => i % 3 === 0));
    const verdictFrom = (time, shift) => {
      const given = words.map((word) => timedWord(shiftedBy(word, word.start < time ? 0 : shift)));
      return judgeFit(model, audio, given, LEAST_OFFSET.annotation);
    };
    for (const shift of [0.15, 0.2, 0.3, 0.45]) {
      const [half, whole] = [verdictFrom(audio.end / 2, shift), verdictFrom(0, shift)];
      expect([half.kind, half.near > audio.end / 2, whole.kind, whole.near]).toEqual([
        "shifted",
        true,
        "shifted",
        undefined,
      ]);
    }
  });

  testWith("shared")("a few loose words at the start do not make careful times loose", async () => {
    const { audio, words } = joinedSentences((await german()).filter((_, i) => i % 3 === 0));
    const isLooseUntil = (time) => {
      const given = words.map((word) => timedWord(shiftedBy(word, word.end < time ? -0.06 : 0)));
      return hasLooseTimes(judgeFit(model, audio, given, LEAST_OFFSET.annotation).agreement);
    };
    expect([isLooseUntil(7), isLooseUntil(Infinity)]).toEqual([false, true]);
  });

  testWith("shared")("a transcript with one word a line keeps its short words", async () => {
    const lines = (await german()).flatMap(({ audio, tokens }) =>
      alignPassages(
        audio,
        tokens.map((token) => ({ tokens: [token] })),
        model,
      ),
    );
    expect(mean(lines.map(({ fits }) => Number(fits)))).toBeGreaterThan(0.98);
  });

  testWith("shared")("wrong and shifted annotations are refused, and right ones are not", async () => {
    const sentences = await german();
    const timed = byColumn(TIMED_COLUMNS, timedRefusals(model, sentences, 1));
    expect(timed).toMatchObject({ right: 0, "right, in codes": 0 });
    expect(Math.min(timed["another recording's"], timed["shifted by 0.2 s"])).toBeGreaterThanOrEqual(97);
    const text = byColumn(TEXT_COLUMNS, textRefusals(model, sentences));
    expect(text.right).toBeLessThan(2);
    expect(text["another recording's"]).toBeGreaterThanOrEqual(95);
  });
});
