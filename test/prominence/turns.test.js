import { expect, test } from "vitest";
import { turnsOf } from "../../src/speech/turns.js";
import { analyse, joined, silence, tone } from "../support/sounds.js";

const speaker = (pitch, level) => tone(2, pitch, { level: (time) => level * Math.sin(4 * Math.PI * time) ** 2 });
const words = [0, 0.5, 1, 1.5, 2.1, 2.6, 3.1, 3.6].map((start) => ({ start, end: start + 0.5 }));

test.each([
  ["the same voice", speaker(125, 0.2), [8]],
  ["a higher voice", speaker(210, 0.2), [4, 4]],
  ["a much fainter voice", speaker(140, 0.03), [4, 4]],
])("%s after a brief gap gives turns of the right words", (_, second, sizes) => {
  const tracks = analyse(joined(speaker(120, 0.2), silence(0.1), second));
  expect(turnsOf(tracks, words).map((turn) => turn.length)).toEqual(sizes);
});
