/** Voices with drawn tracks, in which prominent words are longer, louder and have a pitch peak. */
import { seededRandom, shuffled } from "../../src/common/random.js";
import { midpointOf, spansWithin } from "../../src/common/span.js";
import { FRAME_STEP, TRACK_NAMES } from "../../src/signal/tracks.js";

const CONSONANT_FRAMES = 6;
const PAUSE_FRAMES = 40;

/** `levels` has each word's level, by utterance. Every other word has a second, unstressed syllable. */
export function drawVoice(levels, seed = 1) {
  const random = seededRandom(seed);
  const frames = [];
  const [syllables, phones, marks] = [[], [], []];
  const now = () => frames.length * FRAME_STEP;
  const add = (count, frameAt) => {
    const start = now();
    for (let i = 0; i < count; i++) frames.push(frameAt(Math.sin((Math.PI * (i + 0.5)) / count)));
    return { start, end: now() };
  };
  const syllable = (level) => {
    const strength = level / 2 + 0.2 * random();
    const consonant = add(CONSONANT_FRAMES, () => ({ energy: 0.01, f0: 0, strength: 0 }));
    const vowel = add(Math.round(10 + 12 * strength), (arch) => {
      return { energy: arch * (1 + 3 * strength), f0: 110 + 60 * strength * arch, strength };
    });
    phones.push({ ...consonant, label: "t" }, { ...vowel, label: random() < 0.5 ? "a" : "i" });
    syllables.push({ start: consonant.start, end: vowel.end, label: "ta", level });
  };
  const utterances = levels.map((wordLevels) => {
    const words = wordLevels.map((level, index) => {
      const start = now();
      syllable(level);
      if (index % 2) syllable(0);
      marks.push({ start, end: now(), level });
      return { start, end: now(), label: index % 2 ? "tata" : "ta" };
    });
    add(PAUSE_FRAMES, () => ({ energy: 0, f0: 0, strength: 0 }));
    return { start: words[0].start, end: words.at(-1).end, words };
  });
  const track = (read) => Float32Array.from(frames, read);
  const tracks = {
    ...Object.fromEntries(TRACK_NAMES.map((name) => [name, track(({ energy }) => energy)])),
    f0: track(({ f0 }) => f0),
    periodicity: track(({ f0 }) => Number(f0 > 0)),
    emphasis: track(({ strength }) => 5 * strength),
    activity: Uint8Array.from(frames, ({ energy }) => (energy > 0 ? 2 : 0)),
    start: 0,
    end: now(),
  };
  return { voice: { tracks, utterances, hasWords: true, syllables, phones }, marks };
}

/** With labels on whole words, or with `bySyllable` on the stressed syllables. */
export function drawExample(levels, seed = 1, { bySyllable = false } = {}) {
  const { voice, marks } = drawVoice(levels, seed);
  const labels = bySyllable ? voice.syllables : marks;
  const levelOf = (span) => {
    const around = labels.filter(({ start, end }) => start <= midpointOf(span) && midpointOf(span) < end);
    return Math.max(0, ...[...around, ...spansWithin(labels, span)].map(({ level }) => level));
  };
  return { voice, reference: { levelOf, covers: () => true }, speaker: `s${seed}`, recording: `s${seed}.wav` };
}

/** Utterances of six words, with these levels in random places. */
export function randomLevels(count, marked, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => shuffled([...marked, ...new Array(6 - marked.length).fill(0)], random));
}

export function withoutTiers({ syllables: _syllables, phones: _phones, ...voice }) {
  return voice;
}

export function withoutWords({ tracks, utterances }) {
  return { tracks, utterances: utterances.map((utterance) => ({ ...utterance, words: [] })), hasWords: false };
}
