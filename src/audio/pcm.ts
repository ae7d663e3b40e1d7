/** Uncompressed samples, whichever container holds them. */
import { piecesOf } from "./file.js";
import type { AudioStream, Samples } from "./stream.js";
import { workspace } from "./workspace.js";

export type PcmEncoding = keyof typeof ENCODINGS;

export interface PcmFormat {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly encoding: PcmEncoding;
  readonly bigEndian: boolean;
}

/** Where a file keeps its interleaved samples. */
export interface PcmLayout extends PcmFormat {
  readonly start: number;
  readonly end: number;
}

const BLOCK_BYTES = 1 << 18;

/** Takes every `step`-th sample of little-endian `bytes`, from sample `first`, until `channel` is full. Sample 0 comes first. */
type Extract = (bytes: Buffer, first: number, step: number, channel: Samples) => void;

/** Each encoding has a loop of its own, so that the compiler sees only one kind of array in each. */
const ENCODINGS = {
  uint8: byTable((byte) => (byte - 128) << 8),
  int8: byTable((byte) => (byte << 24) >> 16),
  alaw: byTable(expandALaw),
  mulaw: byTable(expandMuLaw),
  int16: coding(2, Int16Array, (bytes, first, step, channel) => {
    const source = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1);
    for (let i = 0, at = first; i < channel.length; i++, at += step) channel[i] = source[at];
  }),
  int24: coding(3, Float32Array, (bytes, first, step, channel) => {
    const { kernels, buffer, input, output } = workspace();
    if (first === 0) new Uint8Array(buffer).set(bytes, input);
    kernels.pickTriples(output, input + 3 * first, 3 * step, channel.length);
    channel.set(new Float32Array(buffer, output, channel.length));
  }),
  int32: coding(4, Float32Array, (bytes, first, step, channel) => {
    const source = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    for (let i = 0, at = first; i < channel.length; i++, at += step) channel[i] = source[at] * 2 ** -31;
  }),
  float32: coding(4, Float32Array, (bytes, first, step, channel) => {
    const source = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    for (let i = 0, at = first; i < channel.length; i++, at += step) channel[i] = silenceIfWild(source[at]);
  }),
  float64: coding(8, Float32Array, (bytes, first, step, channel) => {
    const source = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length >> 3);
    for (let i = 0, at = first; i < channel.length; i++, at += step) channel[i] = silenceIfWild(source[at]);
  }),
};

export function openPcm(path: string, layout: PcmLayout): AudioStream {
  const { sampleRate, channelCount, start, end } = layout;
  const frameSize = frameSizeOf(layout);
  function* blocks() {
    const toChannels = pcmDecoder(layout);
    for (const piece of piecesOf(path, start, end, BLOCK_BYTES - (BLOCK_BYTES % frameSize))) {
      if (piece.length >= frameSize) yield toChannels(piece);
    }
  }
  return { sampleRate, channelCount, duration: Math.floor((end - start) / frameSize) / sampleRate, blocks: blocks() };
}

export function frameSizeOf(format: PcmFormat): number {
  return ENCODINGS[format.encoding].size * format.channelCount;
}

/** Turns the whole frames of an aligned buffer into channels, which are valid until the next call. */
export function pcmDecoder(format: PcmFormat): (bytes: Buffer) => Samples[] {
  const { channelCount, encoding, bigEndian } = format;
  const { size, Channel, extract } = ENCODINGS[encoding];
  let channels: Samples[] = [];
  return (piece) => {
    const length = Math.floor(piece.length / frameSizeOf(format));
    const bytes = piece.subarray(0, length * frameSizeOf(format));
    if (bigEndian) swapBytes(bytes, size);
    if (encoding === "int16" && channelCount === 1) return [new Int16Array(bytes.buffer, bytes.byteOffset, length)];
    if (!(channels[0]?.length >= length)) channels = Array.from({ length: channelCount }, () => new Channel(length));
    if (encoding === "int16" && channelCount === 2) return splitPairs(bytes, channels);
    return channels.map((whole, index) => {
      const channel = whole.subarray(0, length);
      extract(bytes, index, channelCount, channel);
      return channel;
    });
  };
}

/** The commonest layout has a kernel of its own. */
function splitPairs(bytes: Buffer, channels: readonly Samples[]): Samples[] {
  const { kernels, buffer, input, decoded, output } = workspace();
  const length = bytes.length / 4;
  new Uint8Array(buffer).set(bytes, input);
  kernels.splitPairs(decoded, output, input, length);
  return [decoded, output].map((address, index) => {
    channels[index].set(new Int16Array(buffer, address, length));
    return channels[index].subarray(0, length);
  });
}

function coding(size: number, Channel: new (length: number) => Samples, extract: Extract) {
  return { size, Channel, extract };
}

function byTable(expand: (byte: number) => number) {
  let table: Int16Array | undefined;
  return coding(1, Int16Array, (bytes, first, step, channel) => {
    table ??= Int16Array.from({ length: 256 }, (_, byte) => expand(byte));
    for (let i = 0, at = first; i < channel.length; i++, at += step) channel[i] = table[bytes[at]];
  });
}

/** ITU-T G.711: a sign, three bits of exponent and four of mantissa, with every other bit inverted. */
function expandALaw(byte: number): number {
  const exponent = ((byte ^ 0x55) >> 4) & 7;
  const mantissa = (((byte ^ 0x55) & 15) << 4) + 8;
  const magnitude = exponent === 0 ? mantissa : (mantissa + 256) << (exponent - 1);
  return byte & 0x80 ? magnitude : -magnitude;
}

/** ITU-T G.711: the same fields, all inverted, around a bias of 132. */
function expandMuLaw(byte: number): number {
  const magnitude = ((((~byte & 15) << 3) + 132) << ((~byte >> 4) & 7)) - 132;
  return byte & 0x80 ? magnitude : -magnitude;
}

/** NaN, infinity and values beyond even a 32-bit integer scale are damage, and would spread through every filter. */
export function silenceIfWild(sample: number): number {
  return Math.abs(sample) <= 2 ** 31 ? sample : 0;
}

function swapBytes(bytes: Buffer, size: number): void {
  if (size === 2) bytes.swap16();
  else if (size === 4) bytes.swap32();
  else if (size === 8) bytes.swap64();
  else if (size === 3) {
    for (let at = 0; at < bytes.length; at += 3) {
      const high = bytes[at];
      bytes[at] = bytes[at + 2];
      bytes[at + 2] = high;
    }
  }
}
