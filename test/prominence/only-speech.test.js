import { expect, test } from "vitest";
import { onlySpeech } from "../../src/prominence/only-speech.js";
import { analyse, joined, silence, syllables } from "../support/sounds.js";

test("when the top unit holds no speech, the focus goes to the best one that does", () => {
  const tracks = analyse(joined(syllables(4, 0.25), silence(1)));
  const unit = (start, score, level) => ({ start, end: start + 0.5, score, level, shares: [] });
  const scorer = { score: () => [[unit(0, 0.1, 0), unit(0.5, 0.2, 0), unit(1.5, 0.7, 2)]] };
  const levelsWith = (options) =>
    onlySpeech(scorer, options)
      .score({ tracks, utterances: [{ words: [] }] })[0]
      .map(({ level }) => level);
  expect(levelsWith({ focus: true })).toEqual([0, 2, 0]);
  expect(levelsWith({})).toEqual([0, 0, 0]);
});
