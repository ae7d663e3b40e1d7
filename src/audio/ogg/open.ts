/** Ogg files with one stream of Vorbis or Opus. */
import { ProminenceError } from "../../common/errors.js";
import { damaged } from "../errors.js";
import { withFile } from "../file.js";
import { silenceIfWild } from "../pcm.js";
import type { AudioStream, Samples } from "../stream.js";
import { type Codec, codecOf, type PacketDecoder } from "./codecs.js";
import { lastPageOf, type Page, pagesOf } from "./pages.js";

/** In seconds. Encoders misplace pages by less than the first; a longer gap than the second is no dropout. */
const GAP = { min: 0.15, max: 600 };
const MIN_BYTES_PER_SECOND = 100;

export function openOgg(path: string, start: number): AudioStream | undefined {
  const [first, second] = pagesOf(path, start);
  const { last, size } = withFile(path, (file) => ({ last: lastPageOf(file), size: file.size }));
  if (!second || !last) throw damaged(path, "its Ogg header is incomplete");
  // Video, and streams that follow one another, are left to ffmpeg.
  const isAlone = second.serial === first.serial && last.serial === first.serial;
  const codec = isAlone && first.packets.length > 0 ? codecOf(first.packets[0]) : undefined;
  if (!codec) return undefined;
  const { sampleRate, channelCount } = codec;
  const seconds = last.granule / sampleRate;
  // A stream that was taped from a broadcast counts from long before its start, which its size gives away.
  const duration = seconds > 0 && seconds < size / MIN_BYTES_PER_SECOND ? seconds : undefined;
  return {
    sampleRate,
    channelCount,
    duration,
    blocks: blocksOf(path, start, codec),
  };
}

/** The sound, cut and padded to the times that the pages state. */
async function* blocksOf(path: string, start: number, codec: Codec): AsyncGenerator<Samples[]> {
  let position: number | undefined;
  for await (const { page, channels } of decodedPages(path, start, codec)) {
    const { length } = channels[0];
    const end = page.granule - codec.preSkip;
    // A first page that states less than it holds is cut at its start, and a last page at its end.
    position ??= page.isLast ? Math.max(0, end - length) : end - length;
    const missing = end - length - position;
    if (missing > GAP.max * codec.sampleRate) throw damaged(path, "its Ogg pages are out of order");
    if (missing > GAP.min * codec.sampleRate) {
      yield* silence(missing, codec.channelCount);
      position += missing;
    }
    const from = Math.max(0, -position);
    const to = page.isLast && page.granule >= 0 ? Math.max(0, end - position) : length;
    yield channels.map((channel) => channel.subarray(from, to));
    position += length;
  }
}

async function* decodedPages(
  path: string,
  start: number,
  codec: Codec,
): AsyncGenerator<{ page: Page; channels: Float32Array[] }> {
  const headers: Buffer[] = [];
  let decode: PacketDecoder | undefined;
  try {
    for (const page of pagesOf(path, start)) {
      const pieces: Float32Array[][] = [];
      for (const packet of page.packets) {
        if (decode) {
          const piece = packet.length > 0 ? decode(packet) : [];
          if (piece.length === codec.channelCount && piece[0].length > 0) pieces.push(piece);
        } else if (headers.push(Buffer.from(packet)) === codec.headerCount) decode = await codec.createDecoder(headers);
      }
      if (pieces.length > 0)
        yield { page, channels: pieces[0].map((_, index) => joined(pieces.map((piece) => piece[index]))) };
    }
  } catch (error) {
    throw error instanceof ProminenceError ? error : damaged(path, "its sound cannot be decoded");
  }
}

function joined(pieces: readonly Float32Array[]): Float32Array {
  const whole = new Float32Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) for (let i = 0; i < piece.length; i++) whole[offset++] = silenceIfWild(piece[i]);
  return whole;
}

function* silence(length: number, channelCount: number): Generator<Samples[]> {
  const zeros = new Float32Array(1 << 14);
  for (let left = length; left > 0; left -= zeros.length) yield Array(channelCount).fill(zeros.subarray(0, left));
}
