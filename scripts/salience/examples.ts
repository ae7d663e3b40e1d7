/**
 * `tsx scripts/salience/examples.ts OUTPUT [FOLDER]`: what the salience network is fitted to. The input is speech in a
 * random room with a random noise, and the target is the pitch that YAAPT finds in the speech alone.
 */
import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { type Clip, joined, RATE } from "../../bench/degradations/clips.js";
import { babble, music, pinkNoise } from "../../bench/degradations/noises.js";
import { DEGRADATIONS, type Degradation, gainStep, mixedWith, reverberated } from "../../bench/degradations.js";
import { seededRandom, shuffled } from "../../src/common/random.js";
import { Framer } from "../../src/signal/framer.js";
import { HOP, Resampler } from "../../src/signal/resampler.js";
import { FRAMES_PER_COLUMN, PADDING, spectrogramOf } from "../../src/signal/salience/spectrogram.js";
import { Tracker } from "../../src/signal/tracker.js";
import { VOICE } from "../../src/signal/tracks.js";
import { withCurves } from "../../src/signal/workspace.js";
import { DEFAULT_RANGE } from "../../src/signal/yaapt/range.js";
import { MARGIN } from "../../src/signal/yaapt/signals.js";
import { drawing } from "../models/between.js";

const [output, folder = "../shared/transcribed"] = process.argv.slice(2);
/** As in fit.py. */
const COLUMNS = 128;
const FRAMES = COLUMNS * FRAMES_PER_COLUMN;
const SECONDS_PER_FILE = 144;
const CLIP_SECONDS = 4;
const CLIPS_PER_ROOM = 24;
const ROUNDS = 3;

const random = seededRandom(1);
const between = drawing(random);

/** The chance of each degradation, in the order in which they would happen. */
const CHANCES: readonly [number, () => Degradation][] = [
  [0.1, () => gainStep(between(3, 12))],
  [0.45, () => reverberated(between(0.4, 1.8), between(-12, 3))],
  [0.35, () => mixedWith(babble(Math.round(between(3, 10))), between(2, 14))],
  [0.35, () => mixedWith(music, between(0, 14))],
  [0.15, () => mixedWith(pinkNoise, between(0, 20))],
  [0.05, () => DEGRADATIONS["telephone band"]],
];

const clips: Clip[] = [];
for (const name of readdirSync(folder).filter((file) => file.endsWith(".opus"))) {
  const format = ["-t", `${SECONDS_PER_FILE}`, "-ar", `${RATE}`, "-ac", "1", "-f", "f32le", "-"];
  const { stdout } = await execa("ffmpeg", ["-i", join(folder, name), ...format], { encoding: "buffer" });
  const samples = new Float32Array(new Uint8Array(stdout).buffer);
  for (let end = CLIP_SECONDS * RATE; end <= samples.length; end += CLIP_SECONDS * RATE) {
    const channels = [samples.slice(end - CLIP_SECONDS * RATE, end)];
    clips.push({ name: `${clips.length}`, channels, textGrid: new Uint8Array() });
  }
}
const pitches = clips.map(({ channels }) => {
  const tracker = new Tracker(DEFAULT_RANGE);
  const framer = new Framer(RATE, (round) => tracker.add(round));
  framer.push(channels[0]);
  framer.finish();
  const { f0, activity } = tracker.finish(0);
  return f0.map((hertz, frame) => (activity[frame] === VOICE ? hertz : 0));
});
const spoken = clips.filter((_, i) => pitches[i].filter(Boolean).length > pitches[i].length / 4);

writeFileSync(output, "");
for (let round = 0; round < ROUNDS; round++) {
  const order = shuffled(spoken, random);
  while (order.length > 0) {
    let batch = order.splice(0, CLIPS_PER_ROOM);
    for (const [chance, degradation] of CHANCES)
      if (random() < chance) batch = await degradation()(batch, random, spoken);
    for (const { name, channels } of batch) appendFileSync(output, exampleOf(channels[0], pitches[Number(name)]));
  }
}

/** The spectrogram in hundredths as bytes, then the pitch as floats. Played at another speed, it is another voice. */
function exampleOf(samples: Float32Array, f0: Float32Array): Buffer {
  const speed = (17 + Math.floor(14 * random() ** 2)) / 20;
  const resampled: Float32Array[] = [];
  new Resampler(RATE * speed, (part) => resampled.push(part.slice())).push(samples);
  const first = Math.floor(between(MARGIN / HOP, f0.length / speed - FRAMES - MARGIN / HOP));
  const stretch = joined(resampled).subarray(first * HOP - MARGIN, (first + FRAMES - 1) * HOP + MARGIN);
  const levels = withCurves(() => {
    const { values, steps, stride } = spectrogramOf(stretch, FRAMES);
    const levelAt = (i: number) => values[PADDING + Math.floor(i / COLUMNS) * stride + (i % COLUMNS)];
    return new Uint8Array(steps * COLUMNS).map((_, i) => Math.round(100 * levelAt(i)));
  });
  const target = new Float32Array(COLUMNS).map(
    (_, i) => speed * f0[Math.round((first + i * FRAMES_PER_COLUMN) * speed)],
  );
  return Buffer.concat([levels, new Uint8Array(target.buffer)]);
}
