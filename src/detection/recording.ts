/** The first three steps: read the speakers from the tiers, measure the audio, and align the two. */
import type { Speaker, Tier } from "../annotation/model.js";
import { findSpeakers } from "../annotation/speakers.js";
import { InputError } from "../common/errors.js";
import { holdsVoice } from "../signal/tracks.js";
import type { Progress } from "../speech/voice.js";
import { alignSpeakers } from "./align.js";
import { measureChannels, measureOtherAudio } from "./measure.js";
import type { DetectOptions, RecordingOptions } from "./options.js";
import { DEFAULT_TIER_NAME } from "./outputs.js";
import { withPitch } from "./own-pitch.js";
import { joinedByTurns } from "./turns.js";
import type { Recording, Source } from "./types.js";
import { voiceOfSpeaker, voicesOfAudio } from "./voices.js";

type Options = RecordingOptions & Pick<DetectOptions, "focus" | "outputTier" | "decoding" | "alignOnly">;

export async function loadRecording(source: Source, options: Options, progress?: Progress): Promise<Recording> {
  // Trouble with the tiers shows before any time is spent on the audio.
  const speakers = readSpeakers(source, options);
  const measured = await measure(source, speakers, options, progress);
  const aligned = await alignSpeakers(source, speakers, measured.channels, options);
  const voices =
    aligned.speakers.length > 0
      ? aligned.speakers.map((speaker) => voiceOfSpeaker(speaker, options))
      : voicesOfAudio(measured.channels, source, options);

  const notes = [...(source.notes ?? []), ...measured.notes, ...aligned.notes];
  const isOurs = ({ name }: Tier) => name.includes(options.outputTier ?? DEFAULT_TIER_NAME);
  const tiers = source.document?.tiers;
  if (speakers.length === 0 && tiers && !(tiers.length > 0 && tiers.every(isOurs))) {
    notes.push("No tier of words or sentences was found, so the audio is analysed alone. Name one with --tier.");
  }
  if (voices.every(({ tracks }) => !holdsVoice(tracks, tracks))) {
    notes.push("No voiced speech was found, so nothing is marked.");
  }
  const { start, end } = measured.channels[0].tracks;
  return { source, span: { start, end }, voices, notes };
}

function readSpeakers({ document }: Source, options: Options): Speaker[] {
  if (!document && (options.tier || options.utteranceTier)) {
    throw new InputError(
      "A tier was named, but the recording has no TextGrid or EAF. Put one with the same name beside it.",
    );
  }
  const speakers = document ? findSpeakers(document, options) : [];
  if (options.alignOnly && !speakers.some(({ words, passages }) => words || passages)) {
    throw new InputError(
      "There is no text to align. Put a transcript with the recording's name beside it, or name one with --transcript.",
    );
  }
  return speakers;
}

/** The source's own channels come first. A channel's number and the user's pitch both refer to those alone. */
async function measure(source: Source, speakers: readonly Speaker[], options: Options, progress?: Progress) {
  const { pitch } = source;
  const own = await measureChannels(source, options, progress);
  if (pitch) return { channels: own.map((one) => ({ ...one, tracks: withPitch(one.tracks, pitch) })), notes: [] };
  if (options.channel || speakers.length === 0) return { channels: own, notes: [] };
  const { channels, notes } = await measureOtherAudio(source, options);
  const [{ words, utterances, tier }] = speakers;
  const spans = words ?? (tier.untimed ? undefined : utterances) ?? [own[0].tracks];
  return { channels: [...(speakers.length === 1 ? joinedByTurns(own, spans) : own), ...channels], notes };
}
