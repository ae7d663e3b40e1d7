/** A word read at any bit position has at least this many good bits. */
const WORD_BITS = 25;

/** Reads bits, most significant first. Throws a RangeError past the end. */
export class BitReader {
  readonly #view: DataView;
  position = 0;

  /** The buffer under `bytes` must go on for another word. */
  constructor(bytes: Buffer) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length + 4);
  }

  /** Up to 31 bits. */
  unsigned(count: number): number {
    if (count > WORD_BITS) return (this.unsigned(count - 16) << 16) | this.unsigned(16);
    const word = this.#view.getInt32(this.position >> 3) << (this.position & 7);
    this.position += count;
    return count === 0 ? 0 : word >>> (32 - count);
  }

  signed(count: number): number {
    return (this.unsigned(count) << (32 - count)) >> (32 - count);
  }

  /** The number of zeros before the next one. */
  unary(): number {
    let zeros = 0;
    while (this.unsigned(1) === 0) zeros++;
    return zeros;
  }

  /** Signed Rice codes. Nearly every one fits in a word, and is taken from it in a few instructions. */
  rice(parameter: number, target: Int32Array, from: number, to: number): void {
    const view = this.#view;
    let position = this.position | 0;
    for (let i = from; i < to; i++) {
      const word = view.getInt32(position >> 3) << (position & 7);
      const zeros = Math.clz32(word);
      const length = zeros + 1 + parameter;
      let folded: number;
      if (length <= WORD_BITS) {
        // The code's last bits are the stop bit, worth one step of the quotient, and the remainder.
        folded = (((zeros - 1) << parameter) + (word >>> (32 - length))) | 0;
        position = (position + length) | 0;
      } else {
        this.position = position;
        folded = (this.unary() << parameter) | this.unsigned(parameter);
        position = this.position | 0;
      }
      target[i] = (folded >>> 1) ^ -(folded & 1);
    }
    this.position = position;
  }
}
