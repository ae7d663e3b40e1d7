/** WAV in its variants: RIFF, big-endian RIFX, RF64 and BW64, with plain or extensible format chunks. */
import { type Chunk, chunkFits, chunksOf } from "./chunks.js";
import { damaged } from "./errors.js";
import type { OpenFile } from "./file.js";
import type { PcmEncoding, PcmLayout } from "./pcm.js";

const EXTENSIBLE = 0xfffe;

/** By format tag, then by the bytes that one sample takes. */
const ENCODINGS: Record<number, Record<number, PcmEncoding>> = {
  1: { 1: "uint8", 2: "int16", 3: "int24", 4: "int32" },
  3: { 4: "float32", 8: "float64" },
  6: { 1: "alaw" },
  7: { 1: "mulaw" },
};

/** Undefined when the samples are compressed. */
export function wavLayout(file: OpenFile): PcmLayout | undefined {
  const bigEndian = file.bytesAt(0, 4).toString("latin1") === "RIFX";
  const chunks = new Map<string, Chunk>();
  for (const chunk of chunksOf(file, bigEndian)) {
    chunks.set(chunk.id, chunk);
    if (chunks.has("fmt ") && chunks.has("data")) break;
  }
  const [format, data] = [chunks.get("fmt "), chunks.get("data")];
  const bytes = format && file.bytesAt(format.start, Math.min(format.size, 40));
  if (!bytes || bytes.length < 16 || !data) throw damaged(file.path, "its WAV header is incomplete");

  const fields = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (offset: number) => fields.getUint16(offset, !bigEndian);
  const tag = short(0) === EXTENSIBLE && bytes.length >= 28 ? fields.getUint32(24, !bigEndian) : short(0);
  const channelCount = short(2);
  // The frame size tells 24 bits in three bytes from 24 bits in four, but not every writer fills it in rightly.
  const leastSize = Math.ceil(short(14) / 8);
  const sampleSize = leastSize === 3 && short(12) === 4 * channelCount ? 4 : leastSize;
  const encoding = ENCODINGS[tag]?.[sampleSize];
  const end = Math.min(file.size, data.start + dataSize(file, data, chunks.get("ds64"), bigEndian));
  const sampleRate = fields.getUint32(4, !bigEndian);
  return encoding && { sampleRate, channelCount, encoding, bigEndian, start: data.start, end };
}

function dataSize(file: OpenFile, data: Chunk, ds64: Chunk | undefined, bigEndian: boolean): number {
  const longSize = ds64 && data.size === 0xffffffff ? file.bytesAt(ds64.start + 8, 8) : undefined;
  const size = longSize?.length === 8 ? Number(longSize.readBigUInt64LE()) : data.size;
  // A writer to a pipe, or a recorder that lost power, leaves 0 or a placeholder; past 4 GB the field overflows.
  const unreliable = size === 0 || size >= 0x7fff0000 || file.size - data.start - size >= 2 ** 32;
  const end = data.start + size + (size % 2);
  return unreliable && !chunkFits(file, end, bigEndian) ? Number.POSITIVE_INFINITY : size;
}
