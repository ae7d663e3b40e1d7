/** The example recording, with annotations made up around it. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createDetector } from "../../src/detection/detector.js";
import { readGrid, tierNamed } from "../annotation/support.js";
import { FIXTURES } from "../support/environment.js";
import { EXAMPLE, readSound } from "../support/sounds.js";

export const example = await readSound(EXAMPLE);
const grid = await readGrid(readFileSync(join(FIXTURES, "example.TextGrid")));
const spokenOn = (name) => tierNamed(grid, name).annotations.filter(({ label }) => label);
export const [WORDS, SENTENCES] = [spokenOn("words"), spokenOn("sentences")];

export const labelsOf = (intervals) => intervals.map(({ label }) => label);

/** Detects in the example with a TextGrid of the given tiers, each a list of intervals under its name. */
export async function detectWith(tiers, options = {}, channels = [example.samples]) {
  const { sampleRate } = example;
  const openAudio = async () => ({ sampleRate, channelCount: channels.length, blocks: [channels] });
  const document = {
    format: "textgrid",
    start: 0,
    end: channels[0].length / sampleRate,
    media: [],
    tiers: Object.entries(tiers).map(([name, annotations]) => ({ name, kind: "interval", annotations })),
  };
  return (await createDetector(options)).detect({ openAudio, document });
}
