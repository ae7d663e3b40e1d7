/** One frame of FLAC, as RFC 9639 defines it in section 9. */
import { bytesRead, skip, startReading, unsigned } from "./bits";
import { readSubframe } from "./flac-subframe";

const SYNC_CODE = 0x7ffc;
const LEFT_SIDE = 8;
const SIDE_RIGHT = 9;
const MID_SIDE = 10;
const CRC_BYTES = 2;
const CRC_POLYNOMIAL = 0x8005;
/** The checksum of each byte when 0 to 7 zeros follow it. */
const crcTables = memory.data(8 * 256 * 2, 16);

/**
 * Decodes the frame that `bytes` begin with into 32-bit channels that lie `stride` bytes apart. Gives its number of
 * samples, or 0 when it is no sound frame. `scratch` is as for `startReading`.
 */
export function decodeFrame(
  channels: usize,
  stride: usize,
  channelCount: i32,
  maxCount: i32,
  depth: i32,
  bytes: usize,
  length: i32,
  scratch: usize,
): i32 {
  startReading(bytes, length, scratch);
  if (unsigned(15) !== SYNC_CODE) return 0;
  skip(1);
  const sizeCode = unsigned(4);
  const rateCode = unsigned(4);
  const assignment = unsigned(4);
  skip(4);
  // The frame's number is coded as in UTF-8: the first byte's leading ones count its bytes.
  skip(8 * max(0, clz(~(unsigned(8) << 24)) - 1));
  let count = (sizeCode < 6 ? 144 : 1) << sizeCode;
  if (sizeCode === 1) count = 192;
  else if (sizeCode === 6 || sizeCode === 7) count = unsigned(sizeCode === 6 ? 8 : 16) + 1;
  // The rate is known from the stream's header, and the checksum of this header adds nothing to the frame's own.
  skip((rateCode === 12 ? 8 : rateCode > 12 ? 16 : 0) + 8);
  if (count > maxCount || channelCount !== (assignment < LEFT_SIDE ? assignment + 1 : 2)) return 0;

  const side = assignment < LEFT_SIDE ? -1 : assignment === SIDE_RIGHT ? 0 : 1;
  for (let channel = 0; channel < channelCount; channel++)
    if (!readSubframe(channel === side ? depth + 1 : depth, channels + channel * stride, count)) return 0;
  if (side >= 0) restoreStereo(assignment, channels, stride, count);
  return frameByteCount() <= length && crc16(bytes, frameByteCount()) === 0 ? count : 0;
}

/** Of the frame that was decoded last. */
export function frameByteCount(): i32 {
  return bytesRead() + CRC_BYTES;
}

function restoreStereo(assignment: i32, channels: usize, stride: usize, count: i32): void {
  for (let at = channels; at < channels + (count << 2); at += 16) {
    const first = v128.load(at);
    const second = v128.load(at + stride);
    let right = i32x4.sub(first, second);
    if (assignment === SIDE_RIGHT) right = second;
    if (assignment === MID_SIDE) right = i32x4.sub(first, i32x4.shr_s(second, 1));
    if (assignment !== LEFT_SIDE) v128.store(at, i32x4.add(assignment === SIDE_RIGHT ? first : right, second));
    v128.store(at + stride, right);
  }
}

function crc16(bytes: usize, length: i32): i32 {
  if (crcOf(1, 0) === 0) fillCrcTables();
  const end = bytes + length;
  let crc = 0;
  let at = bytes;
  for (; at + 8 <= end; at += 8) {
    const middle = crcOf(load<u8>(at, 2), 5) ^ crcOf(load<u8>(at, 3), 4) ^ crcOf(load<u8>(at, 4), 3);
    const last = crcOf(load<u8>(at, 5), 2) ^ crcOf(load<u8>(at, 6), 1) ^ crcOf(load<u8>(at, 7), 0);
    crc = middle ^ last ^ crcOf((crc >> 8) ^ load<u8>(at), 7) ^ crcOf((crc & 255) ^ load<u8>(at, 1), 6);
  }
  for (; at < end; at++) crc = ((crc & 255) << 8) ^ crcOf((crc >> 8) ^ load<u8>(at), 0);
  return crc;
}

function crcOf(byte: i32, zeros: i32): i32 {
  return load<u16>(crcTables + (zeros << 9) + (byte << 1));
}

function fillCrcTables(): void {
  for (let byte = 0; byte < 256; byte++) {
    for (let zeros = 0, crc = byte << 8; zeros < 8; zeros++) {
      for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? CRC_POLYNOMIAL : 0);
      store<u16>(crcTables + (zeros << 9) + (byte << 1), crc);
    }
  }
}
