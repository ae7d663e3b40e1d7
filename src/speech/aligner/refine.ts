/** Better times for words whose given ones are loose, as a recogniser's are. */
import type { Span } from "../../common/span.js";
import { clamp, sum } from "../../common/statistics.js";
import { FRAME_STEP, type FrameTracks, framesOf, PAUSE } from "../../signal/tracks.js";
import type { AcousticModel, Spectrogram } from "./acoustic-model.js";
import { type Agreement, distanceOf, hasLooseTimes, OWN_ERROR } from "./agreement.js";
import { confidenceOf, isHeard } from "./evidence.js";
import { hearStretch, type Prior, stretchesOf } from "./stretches.js";
import type { TimedText } from "./tokens.js";

/** In seconds: careful times give way only where the word is heard this far inside them. */
const ABSORBED = 0.12;
/** In frames: a longer silence inside a word is a pause. */
const LONGEST_CLOSURE = 15;

/** `words` have one token each, and `agreement` is that of a sample of them. Careful times come back as they are. */
export function refinedTimes(
  model: AcousticModel,
  tracks: FrameTracks,
  words: readonly TimedText[],
  agreement: Agreement,
): readonly Span[] {
  const isLoose = hasLooseTimes(agreement);
  if (!isLoose && !absorbPauses(words, tracks)) return words;

  const shift = isLoose ? agreement.offset : 0;
  const deviation = Math.max(OWN_ERROR.clean, 1.5 * distanceOf(agreement));
  const placed = placedWords(model, tracks, words, { shift, deviation });
  return inOrder(
    words.map(({ start, end }, i) => {
      const heard = placed[i];
      if (!heard || !isHeard(heard)) return { start: start + shift, end: end + shift };
      return {
        start: isLoose || heard.start - start > ABSORBED ? heard.start : start,
        end: isLoose || end - heard.end > ABSORBED ? heard.end : end,
      };
    }),
  );
}

/** Whether the words hold more long silence than lies between them. */
function absorbPauses(words: readonly Span[], tracks: FrameTracks): boolean {
  let silent = 0;
  for (const word of words) {
    const { from, to } = framesOf(tracks, word);
    const own = tracks.activity.subarray(from, to);
    if (own.includes(PAUSE))
      silent += FRAME_STEP * Math.max(0, own.filter((kind) => kind === PAUSE).length - LONGEST_CLOSURE);
  }
  const gaps = words.slice(1).map((word, i) => clamp(word.start - words[i].end, 0, 2 * LONGEST_CLOSURE * FRAME_STEP));
  return silent > sum(gaps) / 2;
}

/** Two stretches may differ on their common edge. Each word keeps at least a frame. */
function inOrder(spans: readonly Span[]): Span[] {
  let earliest = -Infinity;
  return spans.map((span, i) => {
    const start = Math.max(span.start, earliest);
    earliest = Math.max(start + FRAME_STEP, Math.min(span.end, spans[i + 1]?.start ?? Infinity));
    return { start, end: earliest };
  });
}

/** How surely each word is heard at its times, from 0 to 1. It follows from the words and the audio alone. */
export function confidencesOf(model: AcousticModel, audio: Spectrogram, words: readonly TimedText[]): number[] {
  return placedWords(model, audio, words, {}).map((heard) => (heard ? confidenceOf(heard) : 0));
}

function placedWords(model: AcousticModel, audio: Spectrogram, words: readonly TimedText[], prior: Prior) {
  return stretchesOf(words).flatMap((stretch) =>
    hearStretch(model, audio, stretch, prior).texts.map(({ words }) => words.at(0)),
  );
}
