/** FLAC files of up to 24 bits. */
import { damaged } from "../errors.js";
import { FileWindow, type OpenFile, withFile } from "../file.js";
import type { AudioStream, Samples } from "../stream.js";
import { decodeFrame } from "./frame.js";

const STREAM_INFO_SIZE = 34;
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
    maxFrameBytes: fields.readUIntBE(7, 3) || 4 * maxFrameSamples * channelCount + 1024,
    firstFrame: position,
  };
}

function* blocksOf(path: string, info: StreamInfo): Generator<Samples[]> {
  const { channelCount, depth, maxFrameSamples, maxFrameBytes } = info;
  const Channel = depth <= 16 ? Int16Array : Float32Array;
  const decoded = Array.from({ length: channelCount }, () => new Int32Array(maxFrameSamples));
  const block = decoded.map(() => new Channel(maxFrameSamples));
  const window = new FileWindow(path, info.firstFrame);
  try {
    let total = 0;
    while (total !== info.sampleCount || total === 0) {
      const bytes = window.peek(maxFrameBytes + 1);
      const frame = bytes.length > 0 ? decodeFrame(bytes, depth, decoded) : undefined;
      // What is left of a last frame that was cut short is no reason to refuse the rest.
      if (!frame && bytes.length <= maxFrameBytes) break;
      if (!frame) throw damaged(path, `its sound is corrupt after ${(total / info.sampleRate).toFixed(1)} s`);
      window.position += frame.byteCount;
      total += frame.sampleCount;
      yield decoded.map((channel, i) => scaled(channel, depth, block[i].subarray(0, frame.sampleCount)));
    }
  } finally {
    window.close();
  }
}

function scaled(source: Int32Array, depth: number, target: Samples): Samples {
  const scale = 2 ** (target instanceof Int16Array ? 16 - depth : 1 - depth);
  if (scale === 1) target.set(source.subarray(0, target.length));
  else for (let i = 0; i < target.length; i++) target[i] = source[i] * scale;
  return target;
}
