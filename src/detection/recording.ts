/** Measures a source and divides it into voices and utterances. */
import type { Speaker } from "../annotation/model.js";
import { findSpeakers } from "../annotation/speakers.js";
import { InputError } from "../common/errors.js";
import { durationOf, type Span } from "../common/span.js";
import { type FrameTracks, holdsVoice } from "../signal/tracks.js";
import { findSyllables } from "../speech/syllables.js";
import { type Grouping, SINGLE_UTTERANCE_DURATION, syllableUtterances, wordUtterances } from "../speech/utterances.js";
import type { Progress, Voice } from "../speech/voice.js";
import { channelOfSpeaker, channelsWithVoices } from "./channels.js";
import { type Channel, measureChannels, measureOtherAudio } from "./measure.js";
import { checkMatch, spansOfSpeaker } from "./mismatch.js";
import { type DetectOptions, RECORDING_OPTIONS, type RecordingOptions } from "./options.js";
import { withPitch } from "./own-pitch.js";
import type { RecordedVoice, Recording, Source } from "./types.js";

type Options = RecordingOptions & Pick<DetectOptions, "focus" | "outputTier">;

export async function loadRecording(source: Source, options: Options, progress?: Progress): Promise<Recording> {
  const { document, pitch } = source;
  if (!document && (options.tier || options.utteranceTier)) {
    throw new InputError(
      "A tier was named, but the recording has no TextGrid or EAF. Put one with the same name beside it.",
    );
  }
  // Trouble with the tiers shows before any time is spent on the audio.
  const speakers = document ? findSpeakers(document, options) : [];
  const measured = await measureChannels(source, options, progress);
  const channels = pitch
    ? measured.map((channel) => ({ ...channel, tracks: withPitch(channel.tracks, pitch) }))
    : measured;

  const notes = [...(source.notes ?? []), ...speakers.flatMap((speaker) => speaker.notes)];
  let voices: RecordedVoice[];
  if (document && speakers.length > 0) {
    // A channel's number and the user's pitch both refer to the first recording.
    const others = options.channel || pitch ? { channels: [], notes: [] } : await measureOtherAudio(source, options);
    const spoken = speakers.map((speaker) => voiceOfSpeaker(speaker, [...channels, ...others.channels], options));
    notes.push(
      ...others.notes,
      ...spoken.flatMap((voice) => noteOnAudio(voice, source)),
      ...checkMatch(document, spoken),
    );
    voices = spoken;
  } else {
    // An EAF has no times before its TIME_ORIGIN.
    const isOnClock = ({ start }: Span) => document?.format !== "eaf" || start >= 0;
    voices = channelsWithVoices(channels).map(({ number, tracks, audio, syllables }) => ({
      ...voiceOfSyllables(tracks, syllables.filter(isOnClock), options),
      channel: number,
      audio,
    }));
  }
  if (document && speakers.length === 0) {
    notes.push("No tier of words or sentences was found, so the audio is analysed alone. Name one with --tier.");
  }
  if (voices.every(({ tracks }) => !holdsVoice(tracks, tracks))) {
    notes.push("No voiced speech was found, so nothing is marked.");
  }
  const { start, end } = channels[0].tracks;
  return { source, span: { start, end }, voices, notes };
}

function noteOnAudio({ speaker, audio }: RecordedVoice & { speaker: Speaker }, { otherAudio }: Source): string[] {
  const name = otherAudio?.find((other) => other === audio)?.name;
  return name ? [`Tier "${speaker.tier.name}" is analysed on the linked ${name}, where it is heard best.`] : [];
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

function voiceOfSpeaker(
  speaker: Speaker,
  channels: readonly Channel[],
  options: Options,
): RecordedVoice & { speaker: Speaker } {
  const { number, tracks, audio } = channelOfSpeaker(channels, spansOfSpeaker(speaker));
  const { words, utterances = [], syllables, phones } = speaker;
  const voice: Voice = words
    ? { tracks, hasWords: true, utterances: wordUtterances(words, groupingOf(tracks, options, speaker.utterances)) }
    : voiceOfSyllables(
        tracks,
        withoutOverlaps(utterances).flatMap((sentence) => findSyllables(tracks, sentence)),
        options,
        utterances,
      );
  return { ...voice, speaker, syllables, phones, channel: number, audio };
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
