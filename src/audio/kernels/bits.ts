/** Reads bits, most significant first. Reading on past the end gives rubbish, which `hasOverrun` tells of. */

/** A word read at any bit position has at least this many good bits. */
const WORD_BITS = 57;
/** The bytes are copied in reverse, which makes a little-endian load read them in order. */
let reversedEnd: usize = 0;
let limit: u32 = 0;
let position: u32 = 0;

/** `scratch` takes the `length` bytes, and needs readable memory before it for what damaged data may overrun. */
export function startReading(bytes: usize, length: i32, scratch: usize): void {
  const rounded: usize = (length + 15) & ~15;
  for (let at: usize = 0; at < rounded; at += 16) {
    const row = v128.load(bytes + at);
    v128.store(
      scratch + rounded - 16 - at,
      i8x16.shuffle(row, row, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0),
    );
  }
  reversedEnd = scratch + rounded - 8;
  limit = length << 3;
  position = 0;
}

export function hasOverrun(): bool {
  return position > limit;
}

export function bytesRead(): i32 {
  return (position + 7) >> 3;
}

export function skip(count: i32): void {
  position += count;
}

function wordAt(end: usize, bit: u32): u64 {
  return load<u64>(end - (bit >> 3)) << (bit & 7);
}

/** Up to 32 bits. */
export function unsigned(count: i32): i32 {
  const word = wordAt(reversedEnd, position);
  position += count;
  return <i32>((word >> 32) >> (32 - count));
}

export function signed(count: i32): i32 {
  return (unsigned(count) << (32 - count)) >> (32 - count);
}

/** The number of zeros before the next one. */
export function unary(): i32 {
  let zeros = 0;
  while (!hasOverrun() && unsigned(1) === 0) zeros++;
  return zeros;
}

/** Signed Rice codes, into the words from `at` to `end`. Three nearly always fit in one load. */
export function rice(parameter: i32, at: usize, end: usize): void {
  const bytes = reversedEnd;
  const tail = <u64>parameter + 1;
  while (at < end && !hasOverrun()) {
    let bit = position;
    for (; at + 12 <= end; at += 12) {
      const first = wordAt(bytes, bit);
      const firstLength = clz(first) + tail;
      const second = first << firstLength;
      const secondLength = clz(second) + tail;
      const third = second << secondLength;
      const thirdLength = clz(third) + tail;
      const length = firstLength + secondLength + thirdLength;
      if (length > <u64>WORD_BITS) break;
      bit += <u32>length;
      store<i32>(at, riceValue(first, firstLength, parameter));
      store<i32>(at, riceValue(second, secondLength, parameter), 4);
      store<i32>(at, riceValue(third, thirdLength, parameter), 8);
    }
    position = bit;
    if (at >= end) break;
    const quotient = unary();
    store<i32>(at, unfolded((quotient << parameter) | unsigned(parameter)));
    at += 4;
  }
}

/** The code's last bits are the stop bit, worth one step of the quotient, and the remainder. */
function riceValue(word: u64, length: u64, parameter: i32): i32 {
  return unfolded(((<i32>length - parameter - 2) << parameter) + <i32>(word >> (64 - length)));
}

function unfolded(folded: i32): i32 {
  return (folded >>> 1) ^ -(folded & 1);
}
