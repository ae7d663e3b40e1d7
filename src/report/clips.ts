import type { AudioStream } from "../audio/stream.js";
import type { Span } from "../common/span.js";
import { Resampler } from "../signal/resampler.js";
import { copyOf, kernels, withCurves } from "../signal/workspace.js";
import { written } from "../signal/written.js";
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

  const encoder = new Encoder();
  const resampler = new Resampler(audio.sampleRate, (samples) => encoder.push(samples), {
    outputRate: CLIP_RATE,
    keepsRumble: true,
  });
  for await (const block of audio.blocks) {
    resampler.push(block[channel - 1]);
    fill(encoder.take());
    while (open.length > 0 && open[0].from + open[0].bytes.length <= position) yield open.splice(0, 1)[0];
    if (opened === spans.length && open.length === 0) return;
  }
  resampler.finish();
  fill(encoder.take());
  while (opened < spans.length) openNext();
  yield* open;
}

/** Gathers a stream of samples, and codes them in whole blocks. */
class Encoder {
  private waiting = new Float32Array(0);
  private count = 0;
  private reached = 0;

  push(samples: Float32Array): void {
    this.waiting = written(this.waiting, samples, this.count);
    this.count += samples.length;
  }

  take(): Uint8Array {
    const blocks = Math.floor(this.count / BLOCK_SAMPLES);
    const coded = withCurves(() => {
      const { buffer, byteOffset } = copyOf(this.waiting.subarray(0, this.count));
      this.reached = kernels.encodeDpcm(byteOffset, blocks, this.reached);
      return new Uint8Array(buffer, byteOffset, blocks * BLOCK_BYTES).slice();
    });
    this.waiting.copyWithin(0, blocks * BLOCK_SAMPLES, this.count);
    this.count -= blocks * BLOCK_SAMPLES;
    return coded;
  }
}
