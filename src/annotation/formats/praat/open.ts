/** Recognises the form of a file that Praat wrote, by Praat's own rules. */
import { InputError } from "../../../common/errors.js";
import { decode, type TextFile } from "../../edits.js";
import { textFileOf } from "../../encoding.js";
import { BinaryReader } from "./binary.js";
import { TextReader } from "./text-reader.js";
import type { ValueReader } from "./value-reader.js";

const BINARY_HEADER = "ooBinaryFile";
const CHRONOLOGICAL_HEADER = /^\s*"Praat chronological TextGrid text file"/;
const TEXT_HEADER = /^\s*[^\r\n]{0,40}ooTextFile[^\r\n]*/;

export type PraatFile = {
  /** Such as `TextGrid` or `Pitch 1`. */
  readonly className: string;
  /** Positioned after the class name. */
  readonly reader: ValueReader;
} & (
  | { readonly form: "binary"; readonly bytes: Uint8Array }
  | ({ readonly form: "text" | "chronological" } & TextFile)
);

/** `expected` names the kind of file in the error for anything else. */
export function openPraatFile(bytes: Uint8Array, expected: string): PraatFile {
  if (bytes.length === 0) throw new InputError(`The file is empty. Save the ${expected} again from Praat.`);
  if (decode(bytes.subarray(0, BINARY_HEADER.length), "utf-8") === BINARY_HEADER) {
    const reader = new BinaryReader(bytes, BINARY_HEADER.length);
    return { form: "binary", bytes, reader, className: reader.className() };
  }
  const { encoding, text } = textFileOf(bytes);
  const beginning = text.slice(0, 1000);
  const chronological = CHRONOLOGICAL_HEADER.exec(beginning);
  const header = chronological ?? TEXT_HEADER.exec(beginning);
  if (!header) {
    throw new InputError(
      `This is not a ${expected} file: its first line lacks "ooTextFile". Save the ${expected} again from Praat.`,
    );
  }
  const reader = new TextReader(text, header[0].length);
  const file = { bytes, encoding, text, reader };
  return chronological
    ? { ...file, form: "chronological", className: "TextGrid" }
    : { ...file, form: "text", className: reader.className() };
}

export function wrongClass(file: PraatFile, expected: string): InputError {
  return new InputError(
    `The file holds a Praat "${file.className.slice(0, 40)}", not a ${expected}. Save the ${expected} from Praat.`,
  );
}
