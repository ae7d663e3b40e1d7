/** Reading a file at any position. Synchronous, because a round trip to the thread pool costs more than a short read. */
import { closeSync, fstatSync, openSync, readSync } from "node:fs";

export interface OpenFile {
  readonly path: string;
  readonly size: number;
  /** Up to `length` bytes; fewer at the end of the file. */
  bytesAt(position: number, length: number): Buffer;
}

export function withFile<T>(path: string, read: (file: OpenFile) => T): T {
  const descriptor = openSync(path, "r");
  try {
    const bytesAt = (position: number, length: number) => {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
    };
    return read({ path, size: fstatSync(descriptor).size, bytesAt });
  } finally {
    closeSync(descriptor);
  }
}

/** The bytes from `start` to `end`, in pieces that share one buffer, aligned for any typed array. */
export function* piecesOf(path: string, start: number, end: number, pieceSize: number): Generator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafeSlow(Math.max(0, Math.min(pieceSize, end - start)));
    for (let position = start; position < end; position += pieceSize) {
      const count = readSync(descriptor, buffer, 0, Math.min(pieceSize, end - position), position);
      if (count === 0) return;
      yield buffer.subarray(0, count);
    }
  } finally {
    closeSync(descriptor);
  }
}
