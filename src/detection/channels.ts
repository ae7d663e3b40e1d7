/** Which channel carries which voice. */
import { durationOf, overlapOf, type Span } from "../common/span.js";
import { argMax, maximum, quantile, sum } from "../common/statistics.js";
import { type FrameTracks, framesOf, trackDuring, VOICE } from "../signal/tracks.js";
import { findSyllables, type Syllable } from "../speech/syllables.js";
import type { Channel } from "./measure.js";

/** Loudness is power to the 0.3, so a ratio of 2 is 10 dB. */
export const CLEARLY_LOUDER = 2;
const SLIGHTLY_LOUDER = 1.25;
/** A channel is someone else's when this share of its speech, and this many seconds, stand out on it alone. */
const OWN_SHARE = 0.2;
const OWN_SECONDS = 0.5;
/** A recording that starts later or stops earlier than another may miss this much more of a speaker. */
const MISSED_SECONDS = 0.25;
/** In octaves. */
const OTHER_PITCH = 0.1;

/**
 * The channel on which a speaker's spans stand out most from the rest of the recording. That comparison is free of the
 * microphones' gains. Between channels that are alike, the louder wins.
 */
export function channelOfSpeaker(all: readonly Channel[], spans: readonly Span[]): Channel {
  if (all.length === 1) return all[0];
  const covered = all.map(({ tracks }) => sum(spans.map((span) => overlapOf(span, tracks))));
  const channels = all.filter((_, i) => covered[i] >= maximum(covered) - MISSED_SECONDS);
  const measures = channels.map(({ tracks }) => measureInside(tracks, spans));
  const mostVoiced = maximum(measures.map(({ voiced }) => voiced));
  const contrasts = measures.map(({ voiced, contrast }) => (2 * voiced >= mostVoiced ? contrast : 0));
  const best = maximum(contrasts);
  return channels[argMax(measures.map(({ loudness }, i) => (contrasts[i] * SLIGHTLY_LOUDER >= best ? loudness : -1)))];
}

function measureInside(tracks: FrameTracks, spans: readonly Span[]) {
  const { loudness, activity } = tracks;
  const inside = new Uint8Array(loudness.length);
  for (const { from, to } of spans.map((span) => framesOf(tracks, span))) inside.fill(1, from, to);
  const totals = [0, 0];
  let voiced = 0;
  for (let frame = 0; frame < inside.length; frame++) {
    totals[inside[frame]] += loudness[frame];
    if (inside[frame] && activity[frame] === VOICE) voiced++;
  }
  return { voiced, loudness: totals[1], contrast: totals[1] / (totals[0] + 0.01 * totals[1] + Number.MIN_VALUE) };
}

/** Whether two channels have different voices at a syllable's nucleus. A whole octave may be the tracker's error. */
function differInPitch(a: Channel, b: Channel, { nucleus }: Syllable): boolean {
  const [first, second] = [a, b].map(({ tracks }) => trackDuring(tracks, "f0", { start: nucleus, end: nucleus })[0]);
  const octaves = Math.log2(first / second);
  return first > 0 && second > 0 && Math.abs(octaves - Math.round(octaves)) > OTHER_PITCH;
}

export interface SpokenChannel extends Channel {
  readonly syllables: readonly Syllable[];
}

/** Without an annotation: the best channel, and each further one that carries a voice of its own. */
export function channelsWithVoices(channels: readonly Channel[]): SpokenChannel[] {
  const spoken = channels.map((channel) => ({ ...channel, syllables: findSyllables(channel.tracks, channel.tracks) }));
  if (spoken.length === 1) return spoken;

  const loudnessOf = ({ tracks }: Channel, span: Span) => maximum(trackDuring(tracks, "loudness", span));
  const ranked = spoken
    .map((channel) => {
      const peaks = channel.syllables.map((syllable) => loudnessOf(channel, syllable));
      return { ...channel, total: sum(peaks), usual: quantile(peaks, 0.9) };
    })
    .sort((a, b) => b.total - a.total);
  type Ranked = (typeof ranked)[number];
  const outweighs = (a: Ranked, b: Ranked, span: Span, ratio: number) =>
    loudnessOf(a, span) * b.usual > ratio * loudnessOf(b, span) * a.usual;
  const seconds = (spans: readonly Span[]) => sum(spans.map(durationOf));

  const chosen = [ranked[0]];
  for (const channel of ranked.slice(1)) {
    const own = channel.syllables.filter((syllable) =>
      chosen.every(
        (other) => outweighs(channel, other, syllable, CLEARLY_LOUDER) || differInPitch(channel, other, syllable),
      ),
    );
    if (seconds(own) >= Math.max(OWN_SECONDS, OWN_SHARE * seconds(channel.syllables))) chosen.push(channel);
  }
  // A syllable that is faint here and much stronger on another channel has only leaked in.
  const isLeak = (channel: Ranked, span: Span) =>
    loudnessOf(channel, span) * CLEARLY_LOUDER < channel.usual &&
    chosen.some((other) => outweighs(other, channel, span, CLEARLY_LOUDER));
  return chosen
    .sort((a, b) => a.number - b.number)
    .map((channel) => ({
      number: channel.number,
      tracks: channel.tracks,
      audio: channel.audio,
      syllables: channel.syllables.filter((syllable) => !isLeak(channel, syllable)),
    }));
}
