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
    const { size } = fstatSync(descriptor);
    const bytesAt = (position: number, length: number) => {
      if (position >= size) return Buffer.alloc(0);
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
    };
    return read({ path, size, bytesAt });
  } finally {
    closeSync(descriptor);
  }
}

/** A new buffer for each file of a batch would make V8 collect all its garbage, and its compiled closures, every few dozen files. */
let spare: Buffer | undefined;

/** The bytes from `start` to `end`, in pieces that share one buffer, aligned for any typed array. */
export function* piecesOf(path: string, start: number, end: number, pieceSize: number): Generator<Buffer> {
  const descriptor = openSync(path, "r");
  const buffer = spare && spare.length >= pieceSize ? spare : Buffer.allocUnsafeSlow(pieceSize);
  spare = undefined;
  try {
    for (let position = start; position < end; position += pieceSize) {
      const count = readSync(descriptor, buffer, 0, Math.min(pieceSize, end - position), position);
      if (count === 0) return;
      yield buffer.subarray(0, count);
    }
  } finally {
    spare = buffer;
    closeSync(descriptor);
  }
}

const READ_AHEAD = 1 << 18;

/** A view that moves forward through a file, for formats whose frames differ in length. */
export class FileWindow {
  readonly #descriptor: number;
  #buffer = Buffer.alloc(0);
  /** Where in the file the buffer's content begins and ends. */
  #start = 0;
  #end = 0;
  #hasLastByte = false;
  position: number;

  constructor(path: string, position: number) {
    this.#descriptor = openSync(path, "r");
    this.position = position;
  }

  /** The next `length` bytes, or all that are left, valid until the next call. A word past them can be read safely. */
  peek(length: number): Buffer {
    if (this.position + length > this.#end && !this.#hasLastByte) {
      const wanted = length + READ_AHEAD;
      if (this.#buffer.length < wanted + 4) this.#buffer = Buffer.allocUnsafeSlow(wanted + 4);
      this.#start = this.position;
      this.#end = this.position + readSync(this.#descriptor, this.#buffer, 0, wanted, this.position);
      this.#hasLastByte = this.#end < this.position + wanted;
    }
    const from = this.position - this.#start;
    return this.#buffer.subarray(from, Math.min(from + length, this.#end - this.#start));
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
