/** Changing parts of a file while every other byte stays as it was. */
import { InputError } from "../common/errors.js";

/** Puts `insert` in place of what lies between two offsets. */
export interface Edit<Content = string> {
  readonly from: number;
  readonly to: number;
  readonly insert: Content;
}

/** A text with the bytes that it came from. Offsets into `text` count a byte order mark. */
export interface TextFile {
  readonly bytes: Uint8Array;
  /** A name that `TextDecoder` reports. */
  readonly encoding: string;
  readonly text: string;
}

export function insertion<Content>(at: number, insert: Content): Edit<Content> {
  return { from: at, to: at, insert };
}

export function decode(bytes: Uint8Array, encoding: string): string {
  // Without `stream`, Node 20 takes a shortcut that reads Windows-1252 as Latin-1.
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes, { stream: encoding !== "utf-8" });
}

/** Praat and XML agree on this: both kinds of file begin with a byte order mark or an ASCII character. */
export function utf16EncodingOf([first, second, third, fourth]: Uint8Array): string | undefined {
  if ((first === 0 && second === 0) || (third === 0 && fourth === 0)) {
    throw new InputError("The file is not text, or is in UTF-32, which Praat cannot read. Save it as UTF-8.");
  }
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  return undefined;
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

export function withUnixLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** Applies edits that do not overlap. Insertions at one offset keep their order. */
export function editBytes(bytes: Uint8Array, edits: readonly Edit<Uint8Array>[]): Uint8Array {
  const parts: Uint8Array[] = [];
  let kept = 0;
  for (const { from, to, insert } of inFileOrder(edits)) {
    parts.push(bytes.subarray(kept, from), insert);
    kept = to;
  }
  parts.push(bytes.subarray(kept));
  return Buffer.concat(parts);
}

/** Like `editBytes`, for offsets into the text. Only the inserted text is encoded. */
export function editText(file: TextFile, edits: readonly Edit[]): Uint8Array {
  let characters = 0;
  let bytes = 0;
  const advanceTo = (offset: number) => {
    bytes += byteLengthOf(file, file.text.slice(characters, offset), bytes);
    characters = offset;
    return bytes;
  };
  const encode = encoderFor(file.encoding);
  return editBytes(
    file.bytes,
    inFileOrder(edits).map(({ from, to, insert }) => ({
      from: advanceTo(from),
      to: advanceTo(to),
      insert: encode(insert),
    })),
  );
}

function inFileOrder<Content>(edits: readonly Edit<Content>[]): Edit<Content>[] {
  return edits.toSorted((a, b) => a.from - b.from || a.to - b.to);
}

/** How many of the file's bytes, from `start` on, spell `part`. */
function byteLengthOf({ bytes, encoding }: TextFile, part: string, start: number): number {
  if (encoding === "utf-8") return Buffer.byteLength(part);
  if (encoding.startsWith("utf-16")) return 2 * part.length;
  // Each character takes at least one byte, so this cannot overshoot.
  let length = 0;
  for (let missing = part.length; missing > 0 && start + length < bytes.length; ) {
    length += missing;
    missing = part.length - decode(bytes.subarray(start, start + length), encoding).length;
  }
  return length;
}

function encoderFor(encoding: string): (text: string) => Uint8Array {
  if (encoding === "utf-8") return (text) => Buffer.from(text);
  if (encoding === "utf-16le") return (text) => Buffer.from(text, "utf16le");
  if (encoding === "utf-16be") return (text) => Buffer.from(text, "utf16le").swap16();
  const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const alphabet = decode(everyByte, encoding);
  const byteFor = (character: string) => {
    if (alphabet.includes(character)) return String.fromCharCode(alphabet.indexOf(character));
    throw new InputError(`The file's encoding, ${encoding}, has no "${character}". Save the file as UTF-8 first.`);
  };
  return (text) => Buffer.from(text.replace(/\P{ASCII}/gu, byteFor), "latin1");
}
