/** Refuses an annotation that plainly belongs to another recording, or to another place in this one. */
import type { AnnotationDocument, Speaker } from "../annotation/model.js";
import { InputError } from "../common/errors.js";
import { durationOf, type Span } from "../common/span.js";
import { sum } from "../common/statistics.js";
import { activeShare, type FrameTracks, holdsVoice, SOUND, VOICE } from "../signal/tracks.js";
import { refuseCutOff } from "./cut-off.js";

/** The least share of annotated time that must hold speech. Sentences include their pauses. */
const MIN_SPOKEN = { words: 0.4, sentences: 0.15 };
/** An annotation that holds this share of the recording's voice is in the right place, however little voice that is. */
const HELD_VOICE = { most: 0.5, nearlyAll: 0.85 };
/** Words placed by chance: their pauses are nearly as voiced as they are, and some of them lie on silence. */
const BY_CHANCE = { minPauseSeconds: 2, maxPauseRatio: 0.6, voicedPauses: 0.6, silentWords: 0.06 };
/** When a TextGrid leaves speech out, or is much longer than the audio, its words must fit better than that. */
const SUSPECT = { voiceSeconds: 0.1, durationRatio: 1.2, minSpoken: 0.7, maxVoicedPauses: 0.45 };
/** Pauses this long and this quiet show that a TextGrid fits, even if it stops in the middle of the speech. */
const CONFIRMING = { minPauseSeconds: 0.5, maxVoicedPauses: 0.2 };

const WAY_OUT = "Check that it belongs to this recording and that its times are not shifted.";

export interface PlacedSpeaker {
  readonly speaker: Speaker;
  readonly tracks: FrameTracks;
}

export function spansOfSpeaker(speaker: Speaker): readonly Span[] {
  return speaker.words ?? speaker.utterances ?? [];
}

export function checkMatch(document: AnnotationDocument, placed: readonly PlacedSpeaker[]): void {
  const audio = placed[0].tracks;
  const annotated = totalOf(placed, durationOf);
  const extents = `the annotation runs from ${format(document)} and the audio from ${format(audio)}`;
  const refusal = (cause: string) => new InputError(`The annotation does not fit the recording: ${cause}. ${WAY_OUT}`);
  for (const { speaker, tracks } of placed) refuseCutOff(spansOfSpeaker(speaker), tracks);
  if (placed.every(({ tracks }) => !holdsVoice(tracks, tracks))) return;

  const hasWords = placed.every(({ speaker }) => speaker.words);
  const spoken = totalOf(placed, (span, tracks) => secondsOf(SOUND, tracks, span)) / annotated;
  const minSpoken = hasWords ? MIN_SPOKEN.words : MIN_SPOKEN.sentences;
  if (spoken < minSpoken && heldVoice(placed) < HELD_VOICE.most) {
    throw refusal(`only ${Math.round(100 * spoken)}% of the annotated time holds speech`);
  }
  if (!hasWords) return;

  const pauses = pausesOf(document, placed);
  if (lieByChance(placed, pauses, annotated)) throw refusal("its words lie on silence, and its pauses on speech");
  if (document.format === "textgrid" && hasOtherLength(document, audio)) {
    const held = heldVoice(placed);
    const misfits =
      (spoken < SUSPECT.minSpoken && held < HELD_VOICE.most) ||
      (pauses.seconds >= 0.1 && pauses.voiced > SUSPECT.maxVoicedPauses) ||
      endsInSpeech(document, audio, pauses);
    if (misfits && held < HELD_VOICE.nearlyAll) throw refusal(`its words miss the speech, and ${extents}`);
  }
}

function totalOf(placed: readonly PlacedSpeaker[], measure: (span: Span, tracks: FrameTracks) => number): number {
  return sum(placed.map(({ speaker, tracks }) => sum(spansOfSpeaker(speaker).map((span) => measure(span, tracks)))));
}

/** For how long a span holds at least SOUND, or VOICE. */
function secondsOf(least: number, tracks: FrameTracks, span: Span): number {
  return durationOf(span) * activeShare(tracks, span, least);
}

function annotatedVoice(placed: readonly PlacedSpeaker[]): number {
  return totalOf(placed, (span, tracks) => secondsOf(VOICE, tracks, span));
}

/** The share of the voiced speech that lies inside the annotation. */
function heldVoice(placed: readonly PlacedSpeaker[]): number {
  const channels = [...new Set(placed.map(({ tracks }) => tracks))];
  return annotatedVoice(placed) / sum(channels.map((tracks) => secondsOf(VOICE, tracks, tracks)));
}

interface Pauses {
  readonly seconds: number;
  /** The share of them that holds voiced speech. */
  readonly voiced: number;
  /** Whether the document ends with one. */
  readonly atEnd: boolean;
}

/** The short gaps between words, and at the document's edges. A long one may be speech that nobody has transcribed. */
function pausesOf(document: Span, placed: readonly PlacedSpeaker[]): Pauses {
  const words = placed.flatMap(({ speaker }) => spansOfSpeaker(speaker)).sort((a, b) => a.start - b.start);
  const gaps: Span[] = [];
  let spokenUntil = document.start;
  for (const { start, end } of [...words, { start: document.end, end: document.end }]) {
    if (start > spokenUntil && start - spokenUntil < 1) gaps.push({ start: spokenUntil, end: start });
    spokenUntil = Math.max(spokenUntil, end);
  }
  const seconds = sum(gaps.map(durationOf));
  const voiced = seconds && sum(gaps.map((gap) => secondsOf(VOICE, placed[0].tracks, gap))) / seconds;
  return { seconds, voiced, atEnd: gaps.at(-1)?.end === document.end };
}

/** Either sign alone is innocent: someone else may talk in the pauses, and noise may drown some words. */
function lieByChance(placed: readonly PlacedSpeaker[], pauses: Pauses, annotated: number): boolean {
  // So many pauses mean that only chosen words are annotated.
  if (pauses.seconds > BY_CHANCE.maxPauseRatio * annotated) return false;
  if (pauses.seconds < BY_CHANCE.minPauseSeconds) return false;
  if (pauses.voiced * annotated <= BY_CHANCE.voicedPauses * annotatedVoice(placed)) return false;
  const silent = totalOf(placed, (word, tracks) => (activeShare(tracks, word, SOUND) < 0.2 ? durationOf(word) : 0));
  return silent > BY_CHANCE.silentWords * annotated;
}

/** Silence that was added to the audio does not count. */
function hasOtherLength(document: Span, audio: FrameTracks): boolean {
  const leftOut = [
    { start: audio.start, end: document.start },
    { start: document.end, end: audio.end },
  ].filter(({ start, end }) => end > start);
  return (
    sum(leftOut.map((span) => secondsOf(VOICE, audio, span))) > SUSPECT.voiceSeconds ||
    durationOf(document) > SUSPECT.durationRatio * durationOf(audio)
  );
}

/** Whether the document closes with a pause while the speech runs on, and nothing else speaks for it. */
function endsInSpeech({ end }: Span, audio: FrameTracks, pauses: Pauses): boolean {
  const isConfirmed = pauses.seconds >= CONFIRMING.minPauseSeconds && pauses.voiced < CONFIRMING.maxVoicedPauses;
  return pauses.atEnd && !isConfirmed && activeShare(audio, { start: end - 0.1, end: end + 0.1 }, SOUND) > 0.9;
}

function format({ start, end }: Span): string {
  return `${start.toFixed(2)} to ${end.toFixed(2)} s`;
}
