/** FLAC files of up to 24 bits. */
import { damaged } from "./errors.js";
import { FileWindow, type OpenFile, withFile } from "./file.js";
import type { AudioStream, Samples } from "./stream.js";
import { AREA_BYTES, workspace } from "./workspace.js";

const STREAM_INFO_SIZE = 34;
const BLOCK_LENGTH = 1 << 16;
const MAX_METADATA_BLOCKS = 10_000;

interface StreamInfo {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly depth: number;
  /** 0 when the encoder did not know. */
  readonly sampleCount: number;
  readonly maxFrameSamples: number;
  readonly maxFrameBytes: number;
  readonly firstFrame: number;
}

export function openFlac(path: string, start: number): AudioStream | undefined {
  const info = withFile(path, (file) => readStreamInfo(file, start));
  if (info.depth > 24) return undefined;
  const { sampleRate, channelCount, sampleCount } = info;
  return { sampleRate, channelCount, duration: sampleCount / sampleRate || undefined, blocks: blocksOf(path, info) };
}

function readStreamInfo(file: OpenFile, start: number): StreamInfo {
  const fields = file.bytesAt(start + 8, STREAM_INFO_SIZE);
  let position = start + 4;
  for (let count = 0, isLast = false; !isLast; count++) {
    const header = file.bytesAt(position, 4);
    if (header.length < 4 || fields.length < STREAM_INFO_SIZE || count > MAX_METADATA_BLOCKS) {
      throw damaged(file.path, "its FLAC header is incomplete");
    }
    isLast = header[0] >= 0x80;
    position += 4 + header.readUIntBE(1, 3);
  }
  const maxFrameSamples = fields.readUInt16BE(2) || 0xffff;
  const channelCount = ((fields[12] >> 1) & 7) + 1;
  return {
    sampleRate: fields.readUIntBE(10, 3) >> 4,
    channelCount,
    depth: ((fields.readUInt16BE(12) >> 4) & 31) + 1,
    sampleCount: fields.readUIntBE(13, 5) % 2 ** 36,
    maxFrameSamples,
    maxFrameBytes: Math.min(fields.readUIntBE(7, 3) || 4 * maxFrameSamples * channelCount + 1024, AREA_BYTES - 64),
    firstFrame: position,
  };
}

function* blocksOf(path: string, info: StreamInfo): Generator<Samples[]> {
  const { channelCount, depth, maxFrameSamples, maxFrameBytes } = info;
  const Channel = depth <= 16 ? Int16Array : Float32Array;
  const block = Array.from({ length: channelCount }, () => new Channel(BLOCK_LENGTH + maxFrameSamples));
  const window = new FileWindow(path, info.firstFrame);
  try {
    let [total, filled] = [0, 0];
    while (total !== info.sampleCount || total === 0) {
      const bytes = window.peek(maxFrameBytes + 1);
      const count = decodeFrame(bytes, info, block, filled);
      // What is left of a last frame that was cut short is no reason to refuse the rest.
      if (count === 0 && bytes.length <= maxFrameBytes) break;
      if (count === 0) throw damaged(path, `its sound is corrupt after ${(total / info.sampleRate).toFixed(1)} s`);
      window.position += workspace().kernels.frameByteCount();
      total += count;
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

/** Writes the frame that `bytes` begin with into the channels. Gives its number of samples, or 0 when it is damaged. */
function decodeFrame(bytes: Buffer, { depth, maxFrameSamples }: StreamInfo, block: Samples[], offset: number): number {
  const { kernels, buffer, input, decoded, output, scratch } = workspace();
  const stride = 4 * maxFrameSamples + 64;
  new Uint8Array(buffer).set(bytes, input);
  const count = kernels.decodeFrame(
    decoded,
    stride,
    block.length,
    maxFrameSamples,
    depth,
    input,
    bytes.length,
    scratch,
  );
  for (let index = 0; index < block.length; index++) {
    (depth <= 16 ? kernels.toShorts : kernels.toFloats)(output, decoded + index * stride, count, depth);
    block[index].set(new (depth <= 16 ? Int16Array : Float32Array)(buffer, output, count), offset);
  }
  return count;
}
