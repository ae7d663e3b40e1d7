/** Copies of a set as a worse recording would have given it. */
import { copyFile, mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { standardDeviation } from "../src/common/statistics.js";

/** The RMS of ffmpeg's pink noise at an amplitude of 1. */
const PINK_RMS = 0.195;

/** An ffmpeg filter graph, given the recording's RMS. */
type Degradation = (rms: number) => string;

export const DEGRADATIONS: Readonly<Record<string, Degradation>> = {
  "pink noise at 15 dB SNR": (rms) =>
    `anoisesrc=color=pink:r=16000:seed=1:a=${(rms * 10 ** (-15 / 20)) / PINK_RMS}[noise];[0][noise]amix=duration=first`,
  "telephone band": () => "volume=0.7,highpass=300,highpass=300,lowpass=3400,lowpass=3400,aresample=8000",
};

/** Takes a folder of 16-bit WAVs with their TextGrids, and resolves to the new one. */
export async function writeDegraded(from: string, to: string, degradation: Degradation): Promise<string> {
  await mkdir(to, { recursive: true });
  for (const name of await readdir(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    if (name.endsWith(".wav")) {
      const rms = standardDeviation(new Int16Array(new Uint8Array(await readFile(source)).buffer, 44)) / 32768;
      await execa("ffmpeg", ["-i", source, "-filter_complex", degradation(rms), target]);
    } else await copyFile(source, target);
  }
  return to;
}
