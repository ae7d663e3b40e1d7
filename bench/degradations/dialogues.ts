/** Two speakers who take turns, with the words of both in one tier. */
import { createAnnotation, readAnnotation } from "../../src/annotation/document.js";
import type { Random } from "../../src/common/random.js";
import { shiftedBy } from "../../src/common/shifted.js";
import type { Interval } from "../../src/common/span.js";
import { standardDeviation } from "../../src/common/statistics.js";
import { type Clip, joined, RATE } from "./clips.js";

const TURNS = 10;
/** In seconds. Half of the turns follow too closely for a pause to end the utterance. */
const LONGEST_GAP = 0.6;
const LEVEL = 0.05;

/** For each channel, its gain for the first and for the second speaker. */
export type Microphones = readonly (readonly [number, number])[];

/** Turns come from the two halves of the set, which is sorted by speaker. A set of one recording stays as it is. */
export async function dialogues(clips: readonly Clip[], microphones: Microphones, random: Random): Promise<Clip[]> {
  const half = Math.ceil(clips.length / 2);
  const turns = clips.map((_, i) => clips[(i >> 1) + (i % 2) * half]);
  const result: Clip[] = [];
  for (let first = 0; first < turns.length; first += TURNS)
    result.push(await dialogue(turns.slice(first, first + TURNS), microphones, random));
  return result;
}

async function dialogue(turns: readonly Clip[], microphones: Microphones, random: Random): Promise<Clip> {
  const parts: Float32Array[][] = microphones.map(() => []);
  const tiers = ["words", "gold"].map((name) => ({ name, intervals: [] as Interval[], annotator: "" }));
  let time = 0;
  for (const [turn, { channels, textGrid }] of turns.entries()) {
    const document = await readAnnotation(textGrid, "textgrid");
    const labelled = tiers.map(({ name }) =>
      document.tiers.flatMap((tier) => (tier.name === name ? tier.annotations.filter(({ label }) => label) : [])),
    );
    const [from, to] = [labelled[0][0].start, labelled[0][labelled[0].length - 1].end];
    const speech = channels[0].subarray(Math.round(from * RATE), Math.round(to * RATE));
    const length = Math.ceil((to - from + LONGEST_GAP * random()) * RATE);
    const gain = LEVEL / standardDeviation(speech);
    for (const [i, gains] of microphones.entries())
      parts[i].push(new Float32Array(length).map((_, at) => gains[turn % 2] * gain * (speech[at] ?? 0)));
    for (const [i, { intervals }] of tiers.entries())
      intervals.push(...labelled[i].map((interval) => shiftedBy(interval, time - from)));
    time += length / RATE;
  }
  const textGrid = await createAnnotation("textgrid", { span: { start: 0, end: time }, tiers });
  return { name: turns[0].name, channels: parts.map(joined), textGrid };
}
