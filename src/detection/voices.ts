/** Divides each speaker's words, or the syllables that are heard, into utterances. */
import type { Span } from "../common/span.js";
import type { FrameTracks } from "../signal/tracks.js";
import { findSyllables } from "../speech/syllables.js";
import { type Grouping, syllableUtterances, wordUtterances } from "../speech/utterances.js";
import type { Voice } from "../speech/voice.js";
import { channelsWithVoices } from "./channels.js";
import type { Channel } from "./measure.js";
import { type DetectOptions, RECORDING_OPTIONS } from "./options.js";
import type { HeardSpeaker, RecordedVoice, Source } from "./types.js";

type Options = Pick<DetectOptions, "focus" | "minPause">;

export function voiceOfSpeaker({ words, ...heard }: HeardSpeaker, options: Options): RecordedVoice {
  const { tracks, speaker } = heard;
  const { sentences, utterances = (options.focus && sentences) || [], syllables, phones } = speaker;
  const voice: Voice = words
    ? { tracks, hasWords: true, utterances: wordUtterances(words, groupingOf(options, utterances)) }
    : voiceOfSyllables(
        tracks,
        withoutOverlaps(utterances).flatMap((sentence) => findSyllables(tracks, sentence)),
        options,
        utterances,
      );
  return { ...heard, ...voice, syllables, phones };
}

export function voicesOfAudio(channels: readonly Channel[], { document }: Source, options: Options): RecordedVoice[] {
  // An EAF has no times before its TIME_ORIGIN.
  const isOnClock = ({ start }: Span) => document?.format !== "eaf" || start >= 0;
  return channelsWithVoices(channels).map(({ number, tracks, audio, syllables }) => ({
    ...voiceOfSyllables(tracks, syllables.filter(isOnClock), options),
    channel: number,
    audio,
  }));
}

/** The voice that the tracks would give if they came with no annotation. */
export function voiceWithoutWords(tracks: FrameTracks, options: Options): Voice {
  return voiceOfSyllables(tracks, findSyllables(tracks, tracks), options);
}

function voiceOfSyllables(
  tracks: FrameTracks,
  syllables: readonly Span[],
  options: Options,
  annotated?: readonly Span[],
): Voice {
  return { tracks, hasWords: false, utterances: syllableUtterances(syllables, groupingOf(options, annotated)) };
}

function withoutOverlaps(spans: readonly Span[]): Span[] {
  let covered = -Infinity;
  return spans.flatMap(({ start, end }) => {
    const rest = { start: Math.max(start, covered), end };
    covered = Math.max(covered, end);
    return rest.end > rest.start ? [rest] : [];
  });
}

function groupingOf(
  { minPause = RECORDING_OPTIONS.minPause.default, focus }: Options,
  annotated?: readonly Span[],
): Grouping {
  return { annotated, minPause, focus };
}
