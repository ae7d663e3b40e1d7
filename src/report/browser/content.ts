/** The page's data blocks, read into recordings and utterances. */
import { decodeAdpcm } from "../adpcm.js";
import type { Blocks, ClosingData, RecordingData, SignalData, TierData, UtteranceData } from "../page-data.js";

export interface Recording extends RecordingData {
  readonly utterances: Utterance[];
}

export interface Utterance extends Omit<UtteranceData, "tier"> {
  readonly file: string;
  readonly tier: TierData;
  /** Parses and decodes anew on each call: an hour of samples is too much to keep. */
  signals(): Signals;
}

export interface Signals extends Omit<SignalData, "audio"> {
  readonly samples: Float32Array<ArrayBuffer>;
}

export interface Content extends ClosingData {
  readonly recordings: readonly Recording[];
}

export function readContent(): Content {
  const recordings: Recording[] = [];
  for (const block of document.querySelectorAll("script.recording, script.utterance")) {
    if (block.className === "recording") recordings.push({ ...parse<"recording">(block), utterances: [] });
    else addUtterance(recordings[recordings.length - 1], block);
  }
  // Speakers are written one after the other, and read best in turns.
  for (const { utterances } of recordings) utterances.sort((a, b) => a.start - b.start);
  const closing = parse<"closing">(document.querySelector("script.closing"));
  // A recording can still fail after its first blocks are written.
  const failed = new Set(closing.failures.map(({ file }) => file));
  return { ...closing, recordings: recordings.filter(({ file }) => !failed.has(file)) };
}

function addUtterance({ file, tiers, utterances }: Recording, block: Element): void {
  const data = parse<"utterance">(block);
  const signals = () => {
    const { audio, ...curves } = parse<"signals">(block.nextElementSibling);
    return { ...curves, samples: decodeAdpcm(bytesOf(audio)) };
  };
  utterances.push({ ...data, file, tier: tiers[data.tier], signals });
}

function parse<Kind extends keyof Blocks>(block: Element | null): Blocks[Kind] {
  return JSON.parse(block?.textContent ?? "");
}

function bytesOf(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
