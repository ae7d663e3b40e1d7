/** The third step: finds where, and on which channel, each speaker's words are heard. */
import type { Speaker } from "../annotation/model.js";
import { channelOfSpeaker } from "./channels.js";
import type { Channel } from "./measure.js";
import { checkMatch, spansOfSpeaker } from "./mismatch.js";
import type { DetectOptions } from "./options.js";
import type { HeardSpeaker, Source } from "./types.js";

export async function alignSpeakers(
  source: Source,
  speakers: readonly Speaker[],
  channels: readonly Channel[],
  _options: Pick<DetectOptions, "decoding" | "alignOnly">,
): Promise<{ speakers: HeardSpeaker[]; notes: string[] }> {
  const { document } = source;
  if (!document || speakers.length === 0) return { speakers: [], notes: [] };
  const placed = speakers.map((speaker) => place(speaker, channels));
  checkMatch(document, placed);
  const notes = [
    ...speakers.flatMap((speaker) => speaker.notes),
    ...placed.flatMap((speaker) => noteOnAudio(speaker, source)),
  ];
  return { speakers: placed, notes };
}

function place(speaker: Speaker, channels: readonly Channel[]): HeardSpeaker {
  const { number, tracks, audio } = channelOfSpeaker(channels, spansOfSpeaker(speaker));
  const words = speaker.words?.map((annotation) => {
    const { start, end, label } = annotation;
    return { start, end, label, annotation };
  });
  return { speaker, tracks, channel: number, audio, words };
}

function noteOnAudio({ speaker, audio }: HeardSpeaker, { otherAudio }: Source): string[] {
  const name = otherAudio?.find((other) => other === audio)?.name;
  return name ? [`Tier "${speaker.tier.name}" is analysed on the linked ${name}, where it is heard best.`] : [];
}
