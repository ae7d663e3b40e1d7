/** Praat's binary form: big-endian numbers, and strings that begin with their length. */
import { InputError } from "../../../common/errors.js";
import { decode } from "../../edits.js";
import type { ValueReader } from "./value-reader.js";

/** In place of a length: the real length follows, in code points, and then UTF-16. */
const WIDE = 0xffff;

export class BinaryReader implements ValueReader {
  from: number;
  to: number;
  readonly #bytes: Buffer;

  constructor(bytes: Uint8Array, start: number) {
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.from = start;
    this.to = start;
  }

  real(): number {
    const value = this.#bytes.readDoubleBE(this.#take(8));
    if (!Number.isFinite(value)) throw this.fault("a number is undefined. Correct it in Praat.");
    return value;
  }

  integer(size = 4): number {
    return this.#bytes.readIntBE(this.#take(size), size);
  }

  string(): string {
    const length = this.#bytes.readUInt16BE(this.#take(2));
    if (length !== WIDE) return this.#bytes.toString("latin1", this.#take(length), this.to);
    const codePoints = this.#bytes.readUInt16BE(this.#take(2));
    const start = this.to;
    for (let i = 0; i < codePoints; i++) {
      const beginsPair = (this.#bytes[this.#take(2)] & 0xfc) === 0xd8;
      if (beginsPair) this.#take(2);
    }
    return decode(this.#bytes.subarray(start, this.to), "utf-16be");
  }

  className(): string {
    const start = this.#take(1 + (this.#bytes[this.to] ?? 0));
    return this.#bytes.toString("latin1", start + 1, this.to);
  }

  exists(): boolean {
    return this.#bytes[this.#take(1)] !== 0;
  }

  hasMore(): boolean {
    return this.to < this.#bytes.length;
  }

  fault(cause: string): InputError {
    return new InputError(`Byte ${this.from}: ${cause}`);
  }

  #take(length: number): number {
    this.from = this.to;
    this.to += length;
    if (this.to > this.#bytes.length) throw this.fault("the file ends too early. Save or copy it again.");
    return this.from;
  }
}

export function realBytes(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(value);
  return bytes;
}

export function integerBytes(value: number, size = 4): Buffer {
  const bytes = Buffer.alloc(size);
  bytes.writeUIntBE(value, 0, size);
  return bytes;
}

export function classNameBytes(name: string): Buffer {
  return Buffer.concat([integerBytes(name.length, 1), Buffer.from(name)]);
}

export function stringBytes(text: string): Buffer {
  const codePoints = [...text].length;
  if (codePoints >= WIDE) throw new InputError("A name or label is too long for a binary TextGrid. Shorten it.");
  const length = integerBytes(codePoints, 2);
  if (/^\p{ASCII}*$/u.test(text)) return Buffer.concat([length, Buffer.from(text)]);
  return Buffer.concat([integerBytes(WIDE, 2), length, Buffer.from(text, "utf16le").swap16()]);
}
