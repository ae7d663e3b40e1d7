/** The pages of an Ogg file, and the packets in them (RFC 3533). */

import { damaged } from "../errors.js";
import { FileWindow, type OpenFile } from "../file.js";
import { crc32 } from "./crc.js";

const HEADER_SIZE = 27;
const MAX_PAGE_SIZE = HEADER_SIZE + 255 + 255 * 255;
/** Tags with cover art are the largest. */
const MAX_PAGES_PER_PACKET = 4096;

export interface Page {
  /** Which of the file's streams it belongs to. */
  readonly serial: number;
  /** The samples up to the end of its last packet; negative when no packet ends on it. */
  readonly granule: number;
  readonly isLast: boolean;
}

/** Each page with the packets that end on it, which are valid until the next is asked for. */
export function* pagesOf(path: string, start: number): Generator<Page & { readonly packets: Buffer[] }> {
  const window = new FileWindow(path, start);
  try {
    let unfinished: Buffer[] = [];
    for (;;) {
      const bytes = window.peek(MAX_PAGE_SIZE);
      const page = pageAt(bytes);
      if (!page) {
        // A last page that was cut short, or a tag after the end, does no harm.
        if (bytes.length < MAX_PAGE_SIZE && !bytes.includes("OggS", 1)) return;
        throw damaged(path, "its Ogg pages are corrupt");
      }
      const packets: Buffer[] = [];
      let from = HEADER_SIZE + page.segments.length;
      let to = from;
      for (const size of page.segments) {
        to += size;
        if (size === 255) continue;
        const rest = bytes.subarray(from, to);
        packets.push(unfinished.length > 0 ? Buffer.concat([...unfinished, rest]) : rest);
        [unfinished, from] = [[], to];
      }
      if (to > from) unfinished.push(Buffer.from(bytes.subarray(from, to)));
      if (unfinished.length > MAX_PAGES_PER_PACKET) throw damaged(path, "an Ogg packet never ends");
      window.position += to;
      yield { ...page, packets };
    }
  } finally {
    window.close();
  }
}

export function lastPageOf(file: OpenFile): Page | undefined {
  const tail = file.bytesAt(Math.max(0, file.size - 2 * MAX_PAGE_SIZE), 2 * MAX_PAGE_SIZE);
  for (let at = tail.lastIndexOf("OggS"); at > 0; at = tail.lastIndexOf("OggS", at - 1)) {
    const page = pageAt(tail.subarray(at));
    if (page) return page;
  }
  return undefined;
}

function pageAt(bytes: Buffer): (Page & { readonly segments: Buffer }) | undefined {
  if (bytes.length < HEADER_SIZE || bytes.toString("latin1", 0, 5) !== "OggS\0") return undefined;
  const segments = bytes.subarray(HEADER_SIZE, HEADER_SIZE + bytes[26]);
  const size = segments.reduce((end, length) => end + length, HEADER_SIZE + bytes[26]);
  // The checksum covers the page with zeros in its own place.
  const checksum = crc32(bytes.subarray(26, size), crc32(new Uint8Array(4), crc32(bytes.subarray(0, 22))));
  if (size > bytes.length || checksum !== bytes.readUInt32LE(22)) return undefined;
  return {
    serial: bytes.readUInt32LE(14),
    granule: Number(bytes.readBigInt64LE(6)),
    isLast: (bytes[5] & 4) !== 0,
    segments,
  };
}
