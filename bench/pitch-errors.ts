import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { features } from "../src/index.js";
import { FRAME_STEP } from "../src/signal/tracks.js";

/**
 * Errors against each recording's `NAME.f0.tsv`. Gross error is the share of frames voiced on both sides that are off
 * by over 20%, and voicing error is a share of all frames.
 */
export async function pitchErrors(folder: string): Promise<{ gross: number; voicing: number }> {
  const pairs: [found: number, truth: number][] = [];
  for (const name of (await readdir(folder)).filter((file) => file.endsWith(".wav"))) {
    const { f0 } = await features(join(folder, name));
    const table = await readFile(join(folder, name.replace(/wav$/, "f0.tsv")), "utf8");
    for (const line of table.trim().split("\n").slice(1)) {
      const [time, truth] = line.split("\t").map(Number);
      pairs.push([f0[Math.round(time / FRAME_STEP)] ?? 0, truth]);
    }
  }
  const voiced = pairs.filter(([found, truth]) => found > 0 && truth > 0);
  return {
    gross: voiced.filter(([found, truth]) => Math.abs(found / truth - 1) > 0.2).length / voiced.length,
    voicing: pairs.filter(([found, truth]) => found > 0 !== truth > 0).length / pairs.length,
  };
}
