/** One tier for several speakers who have a channel each: every turn is measured on the channel that carries it. */
import { mixedDown } from "../audio/mix.js";
import type { Span } from "../common/span.js";
import { argMin, maximum, quantile } from "../common/statistics.js";
import { type FrameTracks, framesOf, MEL_BANDS, TRACK_NAMES, VOICE } from "../signal/tracks.js";
import { CLEARLY_LOUDER, channelOfSpeaker } from "./channels.js";
import type { Channel } from "./measure.js";

/** The channel may change after this many frames. */
const BLOCK = 10;
/** In blocks of speech that is only overheard: the cost of a change in silence, and what full loudness adds to it. */
const [CHANGE_COST, LOUD_CHANGE_COST] = [1.5, 3];
/** For each block away from the tier's best channel, which settles ties. */
const AWAY_COST = 0.01;

/**
 * The channels of one audio as they are, when one of them carries all the spans. Otherwise one channel whose tracks
 * are put together from the turns, and whose sound is their mix.
 */
export function joinedByTurns(channels: readonly Channel[], spans: readonly Span[]): readonly Channel[] {
  if (channels.length === 1) return channels;
  const home = channelOfSpeaker(channels, spans);
  const path = carriersOf(channels, channels.indexOf(home), spans);
  if (path.every((index) => channels[index] === home)) return channels;
  // The other channels are not used again, so the turns are written into this one's tracks.
  for (const [block, index] of path.entries()) copyBlock(channels[index].tracks, home.tracks, block * BLOCK);
  return [
    {
      number: 1,
      tracks: home.tracks,
      audio: { ...home.audio, isMix: true, openAudio: () => home.audio.openAudio().then(mixedDown) },
    },
  ];
}

/** The index of each block's channel, on the Viterbi path that overhears least and changes where it is quiet. */
function carriersOf(channels: readonly Channel[], home: number, spans: readonly Span[]): Uint8Array {
  const levels = channels.map(({ tracks }) => blockLevelsOf(tracks));
  const count = levels[0].length;
  const isInside = new Uint8Array(count);
  for (const { from, to } of spans.map((span) => framesOf(channels[0].tracks, span)))
    isInside.fill(1, Math.floor(from / BLOCK), Math.ceil(to / BLOCK));

  const origins = channels.map(() => new Uint8Array(count));
  let totals = channels.map(() => 0);
  for (let block = 0; block < count; block++) {
    const peaks = levels.map((level) => maximum(level.subarray(Math.max(0, block - 1), block + 2)));
    const edge = maximum(levels.map((level) => Math.max(level[block], level[block - 1] ?? 0)));
    const best = argMin(totals);
    const changed = totals[best] + CHANGE_COST + LOUD_CHANGE_COST * edge;
    totals = totals.map((total, index) => {
      const isOverheard = isInside[block] && CLEARLY_LOUDER * peaks[index] < Math.min(1, maximum(peaks));
      origins[index][block] = total <= changed ? index : best;
      return Math.min(total, changed) + Number(isOverheard) + (index === home ? 0 : AWAY_COST);
    });
  }
  const path = new Uint8Array(count);
  for (let block = count - 1, index = argMin(totals); block >= 0; index = origins[index][block--]) path[block] = index;
  return path;
}

/** Each block's loudest voice, as a share of the channel's strong syllables', which takes out the microphone's gain. */
function blockLevelsOf({ loudness, activity }: FrameTracks): Float32Array {
  const peaks = new Float32Array(Math.ceil(loudness.length / BLOCK));
  for (let frame = 0; frame < loudness.length; frame++) {
    const block = Math.floor(frame / BLOCK);
    if (activity[frame] === VOICE) peaks[block] = Math.max(peaks[block], loudness[frame]);
  }
  const strong = quantile(peaks.filter(Boolean), 0.98) || 1;
  return peaks.map((peak) => peak / strong);
}

function copyBlock(source: FrameTracks, target: FrameTracks, from: number): void {
  if (source === target) return;
  for (const name of [...TRACK_NAMES, "activity"] as const)
    target[name].set(source[name].subarray(from, from + BLOCK), from);
  target.bands.set(source.bands.subarray(MEL_BANDS * from, MEL_BANDS * (from + BLOCK)), MEL_BANDS * from);
}
