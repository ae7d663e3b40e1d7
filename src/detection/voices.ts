/** Divides each speaker's words, or the syllables that are heard, into utterances. */
import { durationOf, type Span } from "../common/span.js";
import type { FrameTracks } from "../signal/tracks.js";
import { findSyllables } from "../speech/syllables.js";
import { type Grouping, SINGLE_UTTERANCE_DURATION, syllableUtterances, wordUtterances } from "../speech/utterances.js";
import type { Voice } from "../speech/voice.js";
import { channelsWithVoices } from "./channels.js";
import type { Channel } from "./measure.js";
import { type DetectOptions, RECORDING_OPTIONS } from "./options.js";
import type { HeardSpeaker, RecordedVoice, Source } from "./types.js";

type Options = Pick<DetectOptions, "focus" | "minPause">;

export function voiceOfSpeaker({ words, ...heard }: HeardSpeaker, options: Options): RecordedVoice {
  const { tracks, speaker } = heard;
  const { utterances = [], syllables, phones } = speaker;
  const voice: Voice = words
    ? { tracks, hasWords: true, utterances: wordUtterances(words, groupingOf(tracks, options, utterances)) }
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
  return { tracks, hasWords: false, utterances: syllableUtterances(syllables, groupingOf(tracks, options, annotated)) };
}

function withoutOverlaps(spans: readonly Span[]): Span[] {
  let covered = -Infinity;
  return spans.flatMap(({ start, end }) => {
    const rest = { start: Math.max(start, covered), end };
    covered = Math.max(covered, end);
    return rest.end > rest.start ? [rest] : [];
  });
}

function groupingOf(tracks: FrameTracks, options: Options, annotated: readonly Span[] | undefined): Grouping {
  const isOneUtterance =
    options.focus && options.minPause === undefined && durationOf(tracks) < SINGLE_UTTERANCE_DURATION;
  const minPause = isOneUtterance ? Infinity : (options.minPause ?? RECORDING_OPTIONS.minPause.default);
  return { annotated, minPause, keepShort: options.focus };
}
