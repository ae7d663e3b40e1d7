/** Divides words into syllables, from the richest tier that each word has. */
import { durationOf, type Interval, type Span, spansWithin } from "../common/span.js";
import { argMax, argMin } from "../common/statistics.js";
import { FRAME_STEP, type FrameTracks, framesOf, timeOfFrame, trackDuring } from "../signal/tracks.js";
import { findSonorantSyllables } from "./syllables.js";
import { UtteranceFrames } from "./utterance-frames.js";
import type { Utterance, Voice } from "./voice.js";
import { vowelAround, vowelsOf } from "./vowels.js";

export interface Syllable extends Interval {
  /** The vowel. Its label is empty unless it comes from a phone tier. */
  readonly nucleus: Interval;
}

/** In a voice without words, each syllable stands as a word. */
export interface Word extends Interval {
  /** At least one. */
  readonly syllables: readonly Syllable[];
}

/** The words of each utterance with their syllables: from the syllable tier, else the phones, else the signal. */
export function syllabify(voice: Voice): Word[][] {
  const vowels = vowelsOf(voice.phones ?? []);
  return voice.utterances.map((utterance) => syllabifyUtterance(voice, utterance, vowels));
}

function syllabifyUtterance(voice: Voice, utterance: Utterance, vowels: readonly Interval[]): Word[] {
  const { tracks } = voice;
  const withNucleus = ({ start, end, label }: Interval): Syllable => {
    const own = spansWithin(vowels, { start, end });
    return { start, end, label, nucleus: own[argMax(own.map(durationOf))] ?? loudStretch(tracks, { start, end }) };
  };
  const found = new UtteranceFrames(tracks, utterance).syllables(findSonorantSyllables);
  if (!voice.hasWords) {
    const given = spansWithin(voice.syllables ?? [], utterance);
    const spans = given.length > 0 ? given : found;
    return spans.map(withNucleus).map((syllable) => ({ ...syllable, syllables: [syllable] }));
  }
  const peaks = found.map(({ nucleus }) => ({ start: nucleus, end: nucleus }));
  return utterance.words.map(({ start, end, label }) => {
    const word = { start, end, label };
    const given = spansWithin(voice.syllables ?? [], word);
    const own = spansWithin(vowels, word);
    const spans =
      given.length > 0 ? given : cutAtValleys(tracks, word, own.length > 0 ? own : spansWithin(peaks, word));
    return { ...word, syllables: spans.map(withNucleus) };
  });
}

/** Jeon & Liu's estimate: a boundary lies at the lowest energy between two nuclei. */
function cutAtValleys(tracks: FrameTracks, word: Span, nuclei: readonly Span[]): Interval[] {
  const valleys = nuclei.slice(1).map((next, index) => {
    const gap = { start: nuclei[index].end, end: next.start };
    if (durationOf(gap) < FRAME_STEP) return gap.end;
    return timeOfFrame(tracks, framesOf(tracks, gap).from + argMin(trackDuring(tracks, "energy", gap)));
  });
  return [word.start, ...valleys].map((start, index) => ({ start, end: valleys[index] ?? word.end, label: "" }));
}

function loudStretch(tracks: FrameTracks, syllable: Span): Interval {
  const loudest = framesOf(tracks, syllable).from + argMax(trackDuring(tracks, "vowelBand", syllable));
  return { ...vowelAround(tracks, timeOfFrame(tracks, loudest), syllable), label: "" };
}
