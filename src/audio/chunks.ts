/** The chunks that WAV and AIFF files are made of. */
import type { OpenFile } from "./file.js";

export interface Chunk {
  readonly id: string;
  /** Where the content begins. */
  readonly start: number;
  /** As declared, which may be more than the file holds. */
  readonly size: number;
}

const MAX_CHUNKS = 10_000;

/** The chunks after the 12-byte file header, up to the first thing that is not one. */
export function* chunksOf(file: OpenFile, bigEndian: boolean): Generator<Chunk> {
  let chunk = chunkAt(file, 12, bigEndian);
  for (let count = 0; chunk && count < MAX_CHUNKS; count++) {
    yield chunk;
    const end: number = chunk.start + chunk.size;
    // A chunk of odd size is followed by a zero, which some writers forget.
    const padded: boolean =
      chunk.size % 2 === 1 && !(file.bytesAt(end, 1)[0] > 0x20 && chunkFits(file, end, bigEndian));
    chunk = chunkAt(file, padded ? end + 1 : end, bigEndian);
  }
}

/** Whether a chunk begins here and ends within the file, which samples next to never seem to do. */
export function chunkFits(file: OpenFile, position: number, bigEndian: boolean): boolean {
  const chunk = chunkAt(file, position, bigEndian);
  return chunk !== undefined && chunk.start + chunk.size <= file.size;
}

function chunkAt(file: OpenFile, position: number, bigEndian: boolean): Chunk | undefined {
  const header = file.bytesAt(position, 8);
  const id = header.toString("latin1", 0, 4);
  if (header.length < 8 || !/^[ -~]{4}$/.test(id)) return undefined;
  return { id, start: position + 8, size: bigEndian ? header.readUInt32BE(4) : header.readUInt32LE(4) };
}
