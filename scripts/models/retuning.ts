/** Gives a recorded utterance a made-up tune, so that its accents are known without anyone labelling them. */
import type { Random } from "../../src/common/random.js";
import { firstIndexWhere } from "../../src/common/span.js";
import { argMax, clamp, logistic, sum } from "../../src/common/statistics.js";
import { type Contours, contoursOf } from "../../src/prominence/plus/contours.js";
import { LOUDNESS_EXPONENT } from "../../src/prominence/plus/levels.js";
import { AUDIBLE } from "../../src/prominence/plus/melody.js";
import { smoothed } from "../../src/signal/contour.js";
import { BAND_STEPS, type FrameRange, MEL_BANDS, type TrackName } from "../../src/signal/tracks.js";
import { withCurves } from "../../src/signal/workspace.js";
import { during, type UtteranceFrames } from "../../src/speech/utterance-frames.js";
import { type Between, drawing } from "./between.js";
import { composeTune, oddsByLength, type Tune, type TuneWord } from "./tunes.js";

export type Sound = Pick<UtteranceFrames, "track" | "bands">;

export interface FramedWord extends FrameRange {
  readonly vowels: readonly FrameRange[];
  readonly stressed?: FrameRange;
  readonly punctuated?: boolean;
}

export interface RetunedWord extends FramedWord {
  readonly accented: boolean;
  readonly focused: boolean;
}

/** The share of utterances that lose their first words, since many that users bring are short. */
const SHORTENED = 0.35;
/** In frames: a longer gap ends a phrase. */
const PAUSE = 12;

/** `heard` is `clean` itself, or its copy in a room. The tracker's errors and the consonants' small dips stay in it. */
export function retuned(
  clean: Sound,
  heard: Sound,
  all: readonly FramedWord[],
  random: Random,
): { sound: Sound; words: RetunedWord[] } {
  const between = drawing(random);
  const kept = all.slice(random() < SHORTENED ? Math.floor(between(0, all.length - 2)) : 0);
  const { words, tune, semitones } = withCurves(() => {
    const contours = contoursOf(clean, [], true);
    const words = kept.map((word, i) => tuneWord(word, kept[i + 1], contours, between));
    const tune = composeTune(words, random);
    return { words, tune, semitones: pitchChange(contours, tune, between) };
  });
  const { decibels, stretch } = emphasis(words, tune, semitones.length, between);

  /** The recording's frame behind each new one. */
  const sources: number[] = [];
  for (let frame = kept[0].from, time = 0.5; frame < stretch.length; frame++)
    for (time += stretch[frame]; sources.length + 1 <= time; ) sources.push(frame);
  const moved = ({ from, to }: FrameRange) => ({
    from: firstIndexWhere(sources, (source) => source >= from),
    to: firstIndexWhere(sources, (source) => source >= to),
  });
  const factors: Partial<Record<TrackName, (frame: number) => number>> = {
    f0: (frame) => 2 ** (semitones[frame] / 12),
    energy: (frame) => 10 ** (decibels[frame] / 10),
    vowelBand: (frame) => 10 ** (decibels[frame] / 10),
    loudness: (frame) => 10 ** ((LOUDNESS_EXPONENT * decibels[frame]) / 10),
  };
  return {
    sound: {
      track(name) {
        const track = heard.track(name);
        return Float32Array.from(sources.map((frame) => track[frame] * (factors[name]?.(frame) ?? 1)));
      },
      bands() {
        const bands = heard.bands();
        return new Uint8Array(sources.length * MEL_BANDS).map((_, i) => {
          const frame = sources[Math.floor(i / MEL_BANDS)];
          const level = bands[frame * MEL_BANDS + (i % MEL_BANDS)] + (BAND_STEPS * decibels[frame]) / 3;
          return clamp(Math.round(level), 0, 255);
        });
      },
    },
    words: kept.map((word, i) => {
      const stressed = tune.accented[i] && word.vowels.length > 1 ? words[i].vowel : word.stressed;
      return {
        ...moved(word),
        vowels: word.vowels.map(moved),
        stressed: stressed && moved(stressed),
        accented: tune.accented[i],
        focused: i === tune.focus,
      };
    }),
  };
}

/** Where spelling does not tell the stress, an accent falls on one of the strongest vowels. */
function tuneWord(word: FramedWord, next: FrameRange | undefined, { sonority }: Contours, between: Between): TuneWord {
  const strengths = word.vowels.map((vowel) => sum(during(sonority, vowel)) * between(0.7, 1.3));
  const endsPhrase = !next || next.from - word.to > PAUSE || (word.punctuated && between(0, 1) < 0.5);
  const lastHeard = sonority.subarray(0, word.to).findLastIndex((value) => value > AUDIBLE);
  return {
    ...word,
    vowel: word.stressed ?? word.vowels[argMax(strengths)],
    phraseEnd: endsPhrase ? lastHeard : undefined,
  };
}

/** From the speaker's pitch to the tune, with declination, a slow wobble and some of the speaker's quick movements. */
function pitchChange({ melody: { pitch, spread } }: Contours, { targets }: Tune, between: Between): number[] {
  const slow = smoothed(pitch, 8);
  const wobble = smoothed(
    pitch.map(() => between(-1, 1)),
    10,
  );
  const [declination, wobbling, quick] = [
    between(0, Math.min(0.012, 3 / pitch.length)),
    between(0, 5),
    between(0.5, 2),
  ];
  return Array.from(pitch, (own, frame) => {
    const next = clamp(
      firstIndexWhere(targets, ([at]) => at > frame),
      1,
      targets.length - 1,
    );
    const [[from, first], [to, second]] = [targets[next - 1], targets[next]];
    const line = first + (second - first) * clamp((frame - from) / (to - from), 0, 1);
    return line - declination * frame + wobbling * wobble[frame] + quick * (own - slow[frame]) - spread * own;
  });
}

/** An accent makes its vowel louder and longer, unless it was probably spoken with one, and its loss makes it fainter. */
function emphasis(words: readonly TuneWord[], { accented, focus }: Tune, length: number, between: Between) {
  const [decibels, stretch] = [new Float32Array(length), new Float32Array(length).fill(1)];
  const add = (curve: Float32Array, { from, to }: FrameRange, amount: number) => {
    for (let frame = from; frame < to; frame++) curve[frame] += amount;
  };
  words.forEach((word, i) => {
    if (!word.vowel) return;
    const middle = Math.round((word.vowel.from + word.vowel.to) / 2);
    const syllable = { from: Math.max(0, middle - 9), to: Math.min(length, middle + 9) };
    const gained = Number(accented[i]) - logistic(oddsByLength(word));
    add(decibels, syllable, gained * between(0, 3.5));
    add(stretch, syllable, Math.max(0, gained) * between(0, 0.35));
  });
  if (focus !== undefined) {
    add(decibels, words[focus], between(0, 3));
    add(stretch, words[focus], between(0, 0.4));
    add(decibels, { from: words[focus].to, to: length }, -between(0, 5));
  }
  return { decibels: smoothed(decibels, 4), stretch };
}
