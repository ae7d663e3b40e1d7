/** Read speech made hesitant: the labelled sets have no spontaneous speech with long fillers. */
import { createAnnotation, readAnnotation } from "../../src/annotation/document.js";
import type { Random } from "../../src/common/random.js";
import { shiftedBy } from "../../src/common/shifted.js";
import type { Interval } from "../../src/common/span.js";
import { argMax, quantile, standardDeviation } from "../../src/common/statistics.js";
import { measureChannels } from "../../src/detection/measure.js";
import { FRAME_STEP, type FrameTracks } from "../../src/signal/tracks.js";
import { type Clip, joined, RATE } from "../degradations/clips.js";
import type { Degradation } from "../degradations.js";

/** The chance of a filler after a word, and of a breath. */
const [FILLERS, BREATHS] = [0.12, 0.08];

/** With an empty `label`, the transcriber has left the fillers out. */
export function hesitant(label: string): Degradation {
  return async (clips, random) => {
    const changed: Clip[] = [];
    for (const clip of clips) changed.push(await withHesitations(clip, label, random));
    return changed;
  };
}

async function withHesitations(
  { name, channels: [samples], textGrid }: Clip,
  label: string,
  random: Random,
): Promise<Clip> {
  const audio = { sampleRate: RATE, channelCount: 1, blocks: [[samples]] };
  const [{ tracks }] = await measureChannels({ openAudio: async () => audio }, {});
  const { tiers } = await readAnnotation(textGrid, "textgrid");
  const parts: Float32Array[] = [];
  const intervals: Interval[] = [];
  let [done, added] = [0, 0];
  for (const word of tiers.flatMap((tier) =>
    tier.name === "words" ? tier.annotations.filter(({ label }) => label) : [],
  )) {
    intervals.push(shiftedBy(word, added));
    const filler = random() < FILLERS ? fillerOf(samples, tracks, word.end, random) : new Float32Array(0);
    const breath = random() < BREATHS ? breathOf(standardDeviation(samples), random) : new Float32Array(0);
    const start = word.end + added;
    if (filler.length > 0) intervals.push({ start, end: start + filler.length / RATE, label });
    parts.push(samples.slice(done, Math.round(word.end * RATE)), filler, breath);
    done = Math.round(word.end * RATE);
    added += (filler.length + breath.length) / RATE;
  }
  const span = { start: 0, end: tracks.end + added };
  return {
    name,
    channels: [joined([...parts, samples.slice(done)])],
    textGrid: await createAnnotation("textgrid", { span, tiers: [{ name: "words", intervals, annotator: "" }] }),
  };
}

/** One glottal pulse of a vowel nearby, repeated for 0.3 to 1 s at a sinking and unsteady pitch. */
function fillerOf(samples: Float32Array, { f0, vowelBand }: FrameTracks, time: number, random: Random): Float32Array {
  const near = [...f0.keys()].filter((frame) => f0[frame] > 0 && Math.abs(frame * FRAME_STEP - time) < 2);
  const strong = quantile(
    near.map((frame) => vowelBand[frame]),
    0.6,
  );
  const vowels = near.filter((frame) => vowelBand[frame] >= strong);
  if (vowels.length === 0) return new Float32Array(0);
  const frame = vowels[Math.floor(random() * vowels.length)];
  const [centre, period] = [Math.round(frame * FRAME_STEP * RATE), Math.round(RATE / f0[frame])];
  const pulse = centre + argMax(samples.subarray(centre, centre + period).map(Math.abs));
  const filler = new Float32Array(Math.round(RATE * (0.3 + 0.7 * random())));
  for (
    let at = 0;
    at < filler.length;
    at += Math.round(period * (1.05 + (0.15 * at) / filler.length + 0.03 * random()))
  ) {
    const gain = (0.65 + 0.1 * random() - (0.3 * at) / filler.length) * Math.min(1, (filler.length - at) / 600);
    for (let i = -Math.min(at, period); i < Math.min(period, filler.length - at); i++) {
      filler[at + i] += gain * (samples[pulse + i] ?? 0) * Math.cos((Math.PI * i) / period / 2) ** 2;
    }
  }
  return filler;
}

/** Noise through a broad resonance at 1.6 kHz, about 20 dB under the speech. */
function breathOf(speechLevel: number, random: Random): Float32Array {
  const length = Math.round(RATE * (0.3 + 0.3 * random()));
  let [last, before] = [0, 0];
  return new Float32Array(length).map((_, i) => {
    [last, before] = [random() - 0.5 + 1.38 * last - 0.72 * before, last];
    return 0.15 * speechLevel * last * (0.03 + Math.sin((Math.PI * i) / length) ** 2);
  });
}
