/** The frames of an MPEG Layer III stream. */
import type { FileWindow } from "../file.js";
import { id3Length } from "../id3.js";

const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES = [44_100, 48_000, 32_000];
/** By version: MPEG 2.5, reserved, MPEG 2, MPEG 1. */
const RATE_DIVISORS = [4, undefined, 2, 1];

/** So many frames in a row do not occur by chance. */
const CONVINCING_RUN = 4;
const MAX_FRAME_BYTES = 1441;

export interface FrameHeader {
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly sampleCount: number;
  readonly byteCount: number;
}

/** What LAME and ffmpeg put in a first frame, which holds no sound. */
export interface InfoFrame {
  readonly frameCount?: number;
  /** The samples that the encoder added before and after the recording. */
  readonly delay?: number;
  readonly padding?: number;
}

function headerAt(bytes: Buffer, at: number): FrameHeader | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return undefined;
  const divisor = RATE_DIVISORS[(bytes[at + 1] >> 3) & 3];
  const kilobits = (divisor === 1 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[bytes[at + 2] >> 4];
  const fullRate = MPEG1_RATES[(bytes[at + 2] >> 2) & 3];
  if (!divisor || !kilobits || !fullRate) return undefined;
  const [sampleRate, sampleCount] = [fullRate / divisor, divisor === 1 ? 1152 : 576];
  const byteCount = Math.floor((sampleCount * kilobits * 125) / sampleRate) + ((bytes[at + 2] >> 1) & 1);
  if (at + byteCount > bytes.length) return undefined;
  return { sampleRate, channelCount: bytes[at + 3] >> 6 === 3 ? 1 : 2, sampleCount, byteCount };
}

/** Moves past tags and at most `reach` other bytes to where frames follow one another, and gives the first. */
export function seekFrames(window: FileWindow, reach: number): FrameHeader | undefined {
  for (let skipped = 0; skipped <= reach; ) {
    const bytes = window.peek((CONVINCING_RUN + 1) * MAX_FRAME_BYTES);
    if (bytes.length === 0) return undefined;
    if (beginsWithRun(bytes)) return headerAt(bytes, 0);
    const next = bytes.indexOf(0xff, 1);
    const junk = id3Length(bytes) > 0 ? 0 : next < 0 ? bytes.length : next;
    window.position += junk || id3Length(bytes);
    skipped += junk;
  }
  return undefined;
}

/** The next frame, which is normally right here. The window is left at its start. */
export function nextFrame(window: FileWindow): { header: FrameHeader; bytes: Buffer } | undefined {
  const header = headerAt(window.peek(MAX_FRAME_BYTES), 0) ?? seekFrames(window, Number.POSITIVE_INFINITY);
  return header && { header, bytes: window.peek(header.byteCount) };
}

export function readInfoFrame(frame: Buffer, { sampleCount, channelCount }: FrameHeader): InfoFrame | undefined {
  const text = (at: number) => frame.toString("latin1", at, at + 4);
  if (text(36) === "VBRI" && frame.length >= 54) return { frameCount: frame.readUInt32BE(50) };
  // The tag follows the header and the side information.
  const tag = 4 + (sampleCount === 1152 ? [17, 32] : [9, 17])[channelCount - 1];
  if (!["Xing", "Info"].includes(text(tag)) || frame.length < tag + 12) return undefined;
  const flags = frame[tag + 7];
  const frameCount = flags & 1 ? frame.readUInt32BE(tag + 8) || undefined : undefined;
  const encoder = [4, 4, 100, 4].reduce((at, size, bit) => (flags & (1 << bit) ? at + size : at), tag + 8);
  if (!/^(LAME|Lav|L\d)/.test(text(encoder)) || frame.length < encoder + 24) return { frameCount };
  const added = frame.readUIntBE(encoder + 21, 3);
  return { frameCount, delay: added >> 12, padding: added & 0xfff };
}

function beginsWithRun(bytes: Buffer): boolean {
  const first = headerAt(bytes, 0);
  for (let count = 0, at = 0; count < CONVINCING_RUN; count++) {
    const header = headerAt(bytes, at);
    if (!header || header.sampleRate !== first?.sampleRate) return count > 1 && at === bytes.length;
    at += header.byteCount;
  }
  return true;
}
