/** Refuses an annotation that plainly belongs to another recording, or to another place in this one. */
import type { AnnotationDocument, Speaker } from "../annotation/model.js";
import { InputError } from "../common/errors.js";
import { durationOf, overlapOf, type Span } from "../common/span.js";
import { sum } from "../common/statistics.js";
import { activeShare, type FrameTracks, holdsVoice, SOUND, VOICE } from "../signal/tracks.js";

/** The share of annotated time that may lie outside the audio, as when a recording's last moment is lost. */
const MAX_OUTSIDE = 0.05;
/** The least share of annotated time that must hold speech. Sentences include their pauses. */
const MIN_SPOKEN = { words: 0.4, sentences: 0.15 };
/** When a TextGrid is much shorter or longer than the audio, its words must fit the speech better than that. */
const SUSPECT = { durationRatio: 1.2, minSpoken: 0.7, maxVoicedPauses: 0.45 };

const WAY_OUT = "Check that it belongs to this recording and that its times are not shifted.";

export interface PlacedSpeaker {
  readonly speaker: Speaker;
  readonly tracks: FrameTracks;
}

export function spansOfSpeaker(speaker: Speaker): readonly Span[] {
  return speaker.words ?? speaker.utterances ?? [];
}

/** Throws an InputError for a mismatch, and otherwise returns what the user should be told. */
export function checkMatch(document: AnnotationDocument, placed: readonly PlacedSpeaker[]): string[] {
  const audio = placed[0].tracks;
  const secondsOf = (measure: (span: Span, tracks: FrameTracks) => number) =>
    sum(placed.flatMap(({ speaker, tracks }) => spansOfSpeaker(speaker).map((span) => measure(span, tracks))));
  const annotated = secondsOf(durationOf);
  const outside = annotated - secondsOf((span) => overlapOf(span, audio));
  const extents = `the annotation runs from ${format(document)} and the audio from ${format(audio)}`;
  if (outside > Math.max(0.25, MAX_OUTSIDE * annotated)) {
    throw new InputError(`The annotation does not fit the recording: ${extents}. ${WAY_OUT}`);
  }
  const notes = outside > 0.25 ? [`Some of the annotation has no audio, and is left unmarked: ${extents}.`] : [];
  if (placed.every(({ tracks }) => !holdsVoice(tracks, tracks))) return notes;

  const hasWords = placed.every(({ speaker }) => speaker.words);
  const spoken = secondsOf((span, tracks) => durationOf(span) * activeShare(tracks, span, SOUND)) / annotated;
  if (spoken < (hasWords ? MIN_SPOKEN.words : MIN_SPOKEN.sentences)) {
    const percent = Math.round(100 * spoken);
    throw new InputError(
      `The annotation does not fit the recording: only ${percent}% of the annotated time holds speech. ${WAY_OUT}`,
    );
  }
  const ratio = durationOf(document) / durationOf(audio);
  const isSuspect = hasWords && document.format === "textgrid" && Math.max(ratio, 1 / ratio) > SUSPECT.durationRatio;
  if (isSuspect && (spoken < SUSPECT.minSpoken || pausesAreVoiced(document, placed))) {
    throw new InputError(`The words do not fit the speech, and ${extents}. ${WAY_OUT}`);
  }
  return notes;
}

/** Whether the short gaps between words, and those at the document's edges, hold voiced speech. */
function pausesAreVoiced(document: Span, placed: readonly PlacedSpeaker[]): boolean {
  const words = placed.flatMap(({ speaker }) => spansOfSpeaker(speaker)).sort((a, b) => a.start - b.start);
  const gaps: Span[] = [];
  let spokenUntil = document.start;
  for (const { start, end } of [...words, { start: document.end, end: document.end }]) {
    // A long gap may be speech that nobody has transcribed yet.
    if (start > spokenUntil && start - spokenUntil < 1) gaps.push({ start: spokenUntil, end: start });
    spokenUntil = Math.max(spokenUntil, end);
  }
  const total = sum(gaps.map(durationOf));
  const voiced = sum(gaps.map((gap) => durationOf(gap) * activeShare(placed[0].tracks, gap, VOICE)));
  return total >= 0.1 && voiced > SUSPECT.maxVoicedPauses * total;
}

function format({ start, end }: Span): string {
  return `${start.toFixed(2)} to ${end.toFixed(2)} s`;
}
