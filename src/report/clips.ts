import type { AudioStream } from "../audio/stream.js";
import type { Span } from "../common/span.js";
import { Resampler } from "../signal/resampler.js";
import { CLIP_RATE } from "./page-data.js";

/**
 * The samples of each span, in one pass over a channel (counted from 1). Spans are seconds into the audio, in order of
 * their starts, and may overlap. What lies outside the audio is silence. Only the spans in hand are held in memory.
 */
export async function* cutClips(audio: AudioStream, channel: number, spans: readonly Span[]) {
  const sampleAt = (time: number) => Math.round(time * CLIP_RATE);
  const open: { readonly from: number; readonly samples: Float32Array }[] = [];
  let opened = 0;
  let position = 0;

  function openNext(): void {
    const { start, end } = spans[opened++];
    open.push({ from: sampleAt(start), samples: new Float32Array(sampleAt(end) - sampleAt(start)) });
  }

  function fill(block: Float32Array): void {
    while (opened < spans.length && sampleAt(spans[opened].start) < position + block.length) openNext();
    for (const { from, samples } of open) {
      const first = Math.max(from, position);
      const last = Math.min(from + samples.length, position + block.length);
      if (first < last) samples.set(block.subarray(first - position, last - position), first - from);
    }
    position += block.length;
  }

  const resampler = new Resampler(audio.sampleRate, fill, CLIP_RATE);
  for await (const block of audio.blocks) {
    resampler.push(block[channel - 1]);
    while (open.length > 0 && open[0].from + open[0].samples.length <= position) yield open.splice(0, 1)[0].samples;
    if (opened === spans.length && open.length === 0) return;
  }
  resampler.finish();
  while (opened < spans.length) openNext();
  for (const { samples } of open) yield samples;
}
