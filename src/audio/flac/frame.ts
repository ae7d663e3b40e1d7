/** One frame of FLAC, as RFC 9639 defines it in section 9. */
import { crcOf } from "../crc.js";
import { BitReader } from "./bits.js";
import { readSubframe } from "./subframe.js";

const SYNC_CODE = 0x7ffc;
const [LEFT_SIDE, SIDE_RIGHT, MID_SIDE] = [8, 9, 10];

const crc16 = crcOf(16, 0x8005);

export interface Frame {
  readonly byteCount: number;
  readonly sampleCount: number;
}

/** Decodes the frame that `bytes` begin with into the start of each channel. Undefined when it is no sound frame. */
export function decodeFrame(bytes: Buffer, depth: number, channels: readonly Int32Array[]): Frame | undefined {
  const bits = new BitReader(bytes);
  try {
    const { sampleCount, assignment } = readHeader(bits);
    const channelCount = assignment < LEFT_SIDE ? assignment + 1 : 2;
    if (sampleCount > channels[0].length || channelCount !== channels.length) return undefined;
    const side = assignment < LEFT_SIDE ? -1 : assignment === SIDE_RIGHT ? 0 : 1;
    for (const [index, channel] of channels.entries()) {
      readSubframe(bits, index === side ? depth + 1 : depth, channel.subarray(0, sampleCount));
    }
    if (side >= 0) restoreStereo(assignment, channels[0], channels[1], sampleCount);
    const byteCount = Math.ceil(bits.position / 8) + 2;
    return byteCount <= bytes.length && crc16(bytes.subarray(0, byteCount)) === 0
      ? { byteCount, sampleCount }
      : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function readHeader(bits: BitReader): { sampleCount: number; assignment: number } {
  if (bits.unsigned(15) !== SYNC_CODE) throw new RangeError("No frame begins here.");
  bits.position += 1;
  const [sizeCode, rateCode, assignment] = [bits.unsigned(4), bits.unsigned(4), bits.unsigned(4)];
  bits.position += 4;
  // The frame's number is coded as in UTF-8: the first byte's leading ones count its bytes.
  const numberBytes = Math.clz32(~(bits.unsigned(8) << 24));
  bits.position += 8 * Math.max(0, numberBytes - 1);

  let sampleCount = (sizeCode < 6 ? 144 : 1) << sizeCode;
  if (sizeCode === 1) sampleCount = 192;
  else if (sizeCode === 6 || sizeCode === 7) sampleCount = bits.unsigned(sizeCode === 6 ? 8 : 16) + 1;
  // The rate is known from the stream's header, and the checksum of this header adds nothing to the frame's own.
  bits.position += (rateCode === 12 ? 8 : rateCode > 12 ? 16 : 0) + 8;
  return { sampleCount, assignment };
}

function restoreStereo(assignment: number, first: Int32Array, second: Int32Array, count: number): void {
  if (assignment === LEFT_SIDE) for (let i = 0; i < count; i++) second[i] = first[i] - second[i];
  if (assignment === SIDE_RIGHT) for (let i = 0; i < count; i++) first[i] += second[i];
  if (assignment !== MID_SIDE) return;
  for (let i = 0; i < count; i++) {
    const side = second[i];
    second[i] = first[i] - (side >> 1);
    first[i] = second[i] + side;
  }
}
