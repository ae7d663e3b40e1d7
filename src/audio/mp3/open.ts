/** MP3 files, without the samples that encoding added, so that times are those of the original recording. */
import { unusable } from "../errors.js";
import { FileWindow } from "../file.js";
import type { AudioStream, Samples } from "../stream.js";
import { type FrameHeader, type InfoFrame, nextFrame, readInfoFrame, seekFrames } from "./frames.js";
import { createFrameDecoder } from "./minimp3.js";

/** In samples. The decoder's delay is the same for all; the encoder's is LAME's, unless the file says otherwise. */
const DECODER_DELAY = 529;
const USUAL_ENCODER_DELAY = 576;

const BLOCK_LENGTH = 1 << 16;
const MAX_LEADING_JUNK = 1 << 16;

export function openMp3(path: string, start: number): AudioStream | undefined {
  const window = new FileWindow(path, start);
  try {
    // Frames further on may be the sound track of a video, whose timing only ffmpeg knows.
    const first = seekFrames(window, start > 0 || /\.mp3$/i.test(path) ? MAX_LEADING_JUNK : 0);
    if (!first) return undefined;
    const info = readInfoFrame(window.peek(first.byteCount), first);
    const { sampleRate, channelCount, sampleCount } = first;
    const duration = info?.frameCount && (info.frameCount * sampleCount) / sampleRate;
    const blocks = blocksOf(path, window.position + (info ? first.byteCount : 0), first, info ?? {});
    return { sampleRate, channelCount, duration: duration || undefined, blocks };
  } finally {
    window.close();
  }
}

function* blocksOf(path: string, start: number, format: FrameHeader, info: InfoFrame): Generator<Samples[]> {
  const { delay = USUAL_ENCODER_DELAY, padding = 0, frameCount = 0 } = info;
  const declaredEnd = frameCount * format.sampleCount;
  const decode = createFrameDecoder();
  const block = Array.from({ length: format.channelCount }, () => new Int16Array(BLOCK_LENGTH + format.sampleCount));
  const window = new FileWindow(path, start);
  try {
    let [decoded, filled] = [0, 0];
    for (let frame = nextFrame(window); frame; frame = nextFrame(window)) {
      const { header, bytes } = frame;
      if (header.sampleRate !== format.sampleRate) {
        // Without others like it, this is a stray pattern, and looking for them has moved the window on.
        if (!seekFrames(window, 0)) continue;
        throw unusable(path, "changes its sampling rate midway. Convert it to WAV.");
      }
      const samples = decode(bytes, header);
      window.position += bytes.length;
      // Files that were joined go on past the end that the first declares.
      const soundLeft = decoded < declaredEnd ? declaredEnd - padding + DECODER_DELAY - decoded : header.sampleCount;
      const from = Math.max(0, delay + DECODER_DELAY - decoded);
      const count = Math.max(0, Math.min(header.sampleCount, soundLeft) - from);
      for (const [index, channel] of block.entries()) {
        const first = from * header.channelCount + Math.min(index, header.channelCount - 1);
        copyEvery(header.channelCount, samples.subarray(first), channel.subarray(filled, filled + count));
      }
      decoded += header.sampleCount;
      filled += count;
      if (filled < BLOCK_LENGTH) continue;
      yield block.map((channel) => channel.subarray(0, filled));
      filled = 0;
    }
    yield block.map((channel) => channel.subarray(0, filled));
  } finally {
    window.close();
  }
}

function copyEvery(step: number, source: Int16Array, target: Int16Array): void {
  if (step === 1) target.set(source.subarray(0, target.length));
  else for (let i = 0; i < target.length; i++) target[i] = source[i * step];
}
