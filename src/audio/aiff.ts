/** AIFF, and the uncompressed kinds of AIFF-C. */
import { type Chunk, chunksOf } from "./chunks.js";
import { damaged } from "./errors.js";
import type { OpenFile } from "./file.js";
import { frameSizeOf, type PcmEncoding, type PcmLayout } from "./pcm.js";

const INTEGERS: Record<number, PcmEncoding> = { 1: "int8", 2: "int16", 3: "int24", 4: "int32" };
const INTEGER_TYPES = ["none", "twos", "sowt", "in24", "in32", "42ni", "23ni"];
const LITTLE_ENDIAN_TYPES = ["sowt", "42ni", "23ni"];
const OTHER_TYPES: Record<string, PcmEncoding> = {
  "raw ": "uint8",
  fl32: "float32",
  fl64: "float64",
  alaw: "alaw",
  ulaw: "mulaw",
};

/** Undefined when the samples are compressed. */
export function aiffLayout(file: OpenFile): PcmLayout | undefined {
  const chunks = new Map<string, Chunk>();
  for (const chunk of chunksOf(file, true)) chunks.set(chunk.id, chunk);
  const [common, sound] = [chunks.get("COMM"), chunks.get("SSND")];
  const fields = common && file.bytesAt(common.start, Math.min(common.size, 22));
  const offset = sound && file.bytesAt(sound.start, 4);
  if (!fields || fields.length < 18 || !sound || offset?.length !== 4) {
    throw damaged(file.path, "its AIFF header is incomplete");
  }

  const isAifc = file.bytesAt(8, 4).toString("latin1") === "AIFC";
  const type = isAifc ? fields.toString("latin1", 18, 22).toLowerCase() : "none";
  const encoding = INTEGER_TYPES.includes(type) ? INTEGERS[Math.ceil(fields.readUInt16BE(6) / 8)] : OTHER_TYPES[type];
  if (!encoding) return undefined;
  const format = {
    // An 80-bit float, of whose mantissa the upper half is plenty.
    sampleRate: fields.readUInt32BE(10) * 2 ** (fields.readUInt16BE(8) - 16383 - 31),
    channelCount: fields.readUInt16BE(0),
    encoding,
    bigEndian: !LITTLE_ENDIAN_TYPES.includes(type),
  };
  const start = Math.min(file.size, sound.start + 8 + offset.readUInt32BE());
  // A writer to a pipe cannot go back to fill in the sizes.
  const size = sound.size === 0 ? file.size : fields.readUInt32BE(2) * frameSizeOf(format);
  return { ...format, start, end: Math.min(file.size, start + size) };
}
