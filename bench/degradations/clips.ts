/** Labelled recordings, held in memory while they are degraded. */
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openAudio } from "../../src/audio/open.js";
import { maximum } from "../../src/common/statistics.js";

export const RATE = 16_000;

export interface Clip {
  readonly name: string;
  /** At `RATE`, with a full scale of 1. */
  readonly channels: readonly Float32Array[];
  readonly textGrid: Uint8Array;
}

/** A folder of 16-bit mono WAVs at `RATE`, each with its TextGrid. */
export async function readClips(folder: string): Promise<Clip[]> {
  const clips: Clip[] = [];
  for (const file of (await readdir(folder)).filter((name) => name.endsWith(".TextGrid")).sort()) {
    const name = file.replace(/\.TextGrid$/, "");
    const samples = await readSamples(join(folder, `${name}.wav`));
    clips.push({ name, channels: [samples], textGrid: await readFile(join(folder, file)) });
  }
  return clips;
}

export async function writeClips(folder: string, clips: readonly Clip[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { name, channels, textGrid } of clips) {
    await writeFile(join(folder, `${name}.wav`), wavOf(channels));
    await writeFile(join(folder, `${name}.TextGrid`), textGrid);
  }
}

export async function readSamples(path: string): Promise<Float32Array> {
  const parts: Float32Array[] = [];
  for await (const [block] of (await openAudio(path)).blocks) parts.push(new Float32Array(block).map((x) => x / 32768));
  return joined(parts);
}

export function joined(parts: readonly Float32Array[]): Float32Array {
  return new Float32Array(new Uint8Array(Buffer.concat(parts.map(({ buffer }) => new Uint8Array(buffer)))).buffer);
}

/** 16 bits, turned down where it would clip. */
function wavOf(channels: readonly Float32Array[]): Buffer {
  const gain = 32767 / Math.max(1, ...channels.map((samples) => maximum(samples.map(Math.abs))));
  const data = new Int16Array(channels.length * channels[0].length);
  for (const [first, samples] of channels.entries())
    for (let i = 0; i < samples.length; i++) data[first + i * channels.length] = Math.round(gain * samples[i]);
  const frameSize = 2 * channels.length;
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  const words = { 4: 36 + data.byteLength, 16: 16, 24: RATE, 28: RATE * frameSize, 40: data.byteLength };
  const shorts = { 20: 1, 22: channels.length, 32: frameSize, 34: 16 };
  for (const [offset, value] of Object.entries(words)) header.writeUInt32LE(value, Number(offset));
  for (const [offset, value] of Object.entries(shorts)) header.writeUInt16LE(value, Number(offset));
  return Buffer.concat([header, new Uint8Array(data.buffer)]);
}
