/** Copies of the training speech in random rooms and noises, so that the models learn which cues survive them. */
import { execa } from "execa";
import { type Clip, RATE, readSamples } from "../../bench/degradations/clips.js";
import { babble, music, pinkNoise } from "../../bench/degradations/noises.js";
import { DEGRADATIONS, type Degradation, gainStep, mixedWith, reverberated } from "../../bench/degradations.js";
import { groupBy } from "../../src/common/group-by.js";
import { seededRandom } from "../../src/common/random.js";
import type { Span } from "../../src/common/span.js";
import { measureChannels } from "../../src/detection/measure.js";
import type { FrameTracks } from "../../src/signal/tracks.js";
import { type Between, drawing } from "./between.js";

export interface Original {
  readonly path: string;
  /** Each gets a room of its own. */
  readonly spans: readonly Span[];
}

/** How many of twenty clips get each kind. */
const KINDS: readonly (readonly [number, (between: Between) => Degradation])[] = [
  [5, (between) => reverberated(between(0.4, 1.5), between(-10, 3))],
  [4, (between) => mixedWith(babble(Math.round(between(3, 8))), between(2, 14))],
  [4, (between) => mixedWith(music, between(2, 14))],
  [2, (between) => mixedWith(pinkNoise, between(3, 20))],
  [2, (between) => gainStep(between(10, 26))],
  [2, () => DEGRADATIONS.whisper],
  [1, () => DEGRADATIONS["telephone band"]],
];
/** This many clips share a room, which saves starting Praat for each. */
const GROUP = 10;

/** The tracks of each recording's copy. Babble is made of the recordings themselves. Needs ffmpeg and Praat. */
export async function degradedTracks(originals: readonly Original[], seed: number): Promise<FrameTracks[]> {
  const random = seededRandom(seed);
  const between = drawing(random);
  const kinds = KINDS.flatMap(([count, kind]) => new Array<typeof kind>(count).fill(kind));
  const sounds: Float32Array[] = [];
  for (const { path } of originals) sounds.push(await (path.endsWith(".wav") ? readSamples(path) : decoded(path)));
  const pieces = originals.flatMap(({ spans }, i) =>
    spans.map(({ start, end }) => sounds[i].subarray(Math.round(start * RATE), Math.round(end * RATE))),
  );
  const clips = pieces.map((piece, i): Clip => ({ name: String(i), channels: [piece.slice()], textGrid: Buffer.of() }));
  for (const group of groupBy(clips, () => Math.floor((random() * clips.length) / GROUP)).values()) {
    const degradation = kinds[Math.floor(random() * kinds.length)](between);
    for (const { name, channels } of await degradation(group, random, clips)) {
      const piece = pieces[Number(name)];
      piece.set(channels[0].subarray(0, piece.length));
    }
  }
  const tracks: FrameTracks[] = [];
  for (const sound of sounds) {
    const stream = { sampleRate: RATE, channelCount: 1, blocks: [[sound]] };
    tracks.push((await measureChannels({ openAudio: async () => stream }, {}))[0].tracks);
  }
  return tracks;
}

async function decoded(path: string): Promise<Float32Array> {
  const options = { encoding: "buffer", maxBuffer: Infinity, stripFinalNewline: false } as const;
  const { stdout } = await execa("ffmpeg", ["-i", path, "-ar", String(RATE), "-f", "f32le", "-"], options);
  return new Float32Array(new Uint8Array(stdout).buffer);
}
