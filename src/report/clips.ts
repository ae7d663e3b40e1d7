import type { AudioStream } from "../audio/stream.js";
import type { Span } from "../common/span.js";
import { Resampler } from "../signal/resampler.js";
import { kernels, newCurve, withCurves } from "../signal/workspace.js";
import { BLOCK_BYTES, BLOCK_SAMPLES, CLIP_RATE } from "./dpcm.js";

/** The coded blocks that hold a span, which begins `lead` samples into them. */
export interface Clip {
  readonly lead: number;
  readonly bytes: Buffer;
}

/**
 * The sound of each span, in one pass over a channel (counted from 1). Spans are seconds into the audio, in order of
 * their starts, and may overlap. What lies outside the audio is silence. Only the spans in hand are held in memory.
 */
export async function* cutClips(audio: AudioStream, channel: number, spans: readonly Span[]): AsyncGenerator<Clip> {
  const blockAt = (time: number) => Math.round(time * CLIP_RATE) / BLOCK_SAMPLES;
  const firstByteOf = ({ start }: Span) => Math.floor(blockAt(start)) * BLOCK_BYTES;
  const open: (Clip & { readonly from: number })[] = [];
  let opened = 0;
  let position = 0;

  function openNext(): void {
    const span = spans[opened++];
    const from = firstByteOf(span);
    const lead = (blockAt(span.start) - from / BLOCK_BYTES) * BLOCK_SAMPLES;
    open.push({ from, lead, bytes: Buffer.alloc(Math.ceil(blockAt(span.end)) * BLOCK_BYTES - from) });
  }

  function fill(coded: Uint8Array): void {
    while (opened < spans.length && firstByteOf(spans[opened]) < position + coded.length) openNext();
    for (const { from, bytes } of open) {
      const first = Math.max(from, position);
      const last = Math.min(from + bytes.length, position + coded.length);
      if (first < last) bytes.set(coded.subarray(first - position, last - position), first - from);
    }
    position += coded.length;
  }

  const resampler = new Resampler(audio.sampleRate, encoderTo(fill), CLIP_RATE);
  for await (const block of audio.blocks) {
    resampler.push(block[channel - 1]);
    while (open.length > 0 && open[0].from + open[0].bytes.length <= position) yield open.splice(0, 1)[0];
    if (opened === spans.length && open.length === 0) return;
  }
  resampler.finish();
  while (opened < spans.length) openNext();
  yield* open;
}

/** Codes a stream of samples. `emit` must copy what it wants to keep. */
function encoderTo(emit: (coded: Uint8Array) => void): (samples: Float32Array) => void {
  let held = new Float32Array(0);
  let reached = 0;
  return (samples) =>
    withCurves(() => {
      const input = newCurve(held.length + samples.length);
      input.set(held);
      input.set(samples, held.length);
      const blocks = Math.floor(input.length / BLOCK_SAMPLES);
      const output = newCurve(Math.ceil((blocks * BLOCK_BYTES) / Float32Array.BYTES_PER_ELEMENT));
      reached = kernels.encodeDpcm(output.byteOffset, input.byteOffset, blocks, reached);
      held = input.slice(blocks * BLOCK_SAMPLES);
      emit(new Uint8Array(output.buffer, output.byteOffset, blocks * BLOCK_BYTES));
    });
}
