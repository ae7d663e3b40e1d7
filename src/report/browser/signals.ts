/** An utterance's curves and sound. */
import { Buffer } from "node:buffer";
import { mean } from "../../common/statistics.js";
import { decodeDpcm } from "../dpcm.js";
import type { SignalText } from "../page-data.js";

export interface Signals {
  /** The time of the curves' first frame, and the seconds between frames. */
  readonly start: number;
  readonly step: number;
  /** In Hz, 0 when unvoiced. */
  readonly pitch: Float32Array;
  readonly surprisal: Float32Array;
  /** From the utterance's start. */
  readonly samples: Float32Array<ArrayBuffer>;
}

/** Frames on each side over which the surprisal is averaged: single frames jump too much to be read. */
const SMOOTHING = 2;

export function decodeSignals(text: SignalText): Signals {
  const fields = text.split(" ");
  const [start, step, lead] = fields.slice(0, 3).map(Number);
  const [pitch, surprisal, clip] = fields.slice(3).map((base64) => new Uint8Array(Buffer.from(base64, "base64")));
  return {
    start,
    step,
    pitch: new Float32Array(pitch.buffer),
    surprisal: smoothed(new Float32Array(surprisal.buffer)),
    samples: decodeDpcm(clip).subarray(lead),
  };
}

function smoothed(curve: Float32Array): Float32Array {
  return curve.map((_, i) => mean(curve.subarray(Math.max(0, i - SMOOTHING), i + SMOOTHING + 1)));
}
