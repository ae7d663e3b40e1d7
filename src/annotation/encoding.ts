/** Text files that do not declare their encoding. */
import { isUtf8 } from "node:buffer";
import { InputError } from "../common/errors.js";
import { decode, type TextFile, utf16EncodingOf } from "./edits.js";
import type { AnnotationDocument } from "./model.js";

/** What no Western word has: letters with accents alone or three in a row, or a sign or capital among its letters. */
const NOT_WESTERN =
  /^[À-ÿ]{2,}$|[À-ÿ]{4}|[a-zà-ÿ][À-ÞŠŽŸ]|[\x80-\x9fƒ†‡ˆ‰˜¢¤-¨¬¯±¶¸¹¼-¾×÷]|[£©®°²³µ¿¡‚„‹›•™][À-ÿ]|[a-z][³¿][a-z]/;

/** By Praat's rule: UTF-16, else UTF-8, else Windows-1252. */
export function textFileOf(bytes: Uint8Array): TextFile {
  const encoding = utf16EncodingOf(bytes) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");
  return { bytes, encoding, text: decode(bytes, encoding) };
}

/** A word that shows the file to be in some other country's legacy encoding, such as GBK or Windows-1251. */
export function garbledWordIn({ encoding, text }: TextFile): string | undefined {
  if (encoding !== "windows-1252") return undefined;
  const accented = text.split(/[\s"]+/).filter((word) => /\P{ASCII}/u.test(word));
  const garbled = accented.filter((word) => NOT_WESTERN.test(word));
  return garbled.length > accented.length / 4 ? garbled[0] : undefined;
}

/** To be called before labels leave their file: for another format, a table, a page or the aligner. */
export function requireReadableText({ garbledWord }: Pick<AnnotationDocument, "garbledWord">): void {
  if (garbledWord === undefined) return;
  throw new InputError(
    `The file's encoding is neither Unicode nor Western European, so its text reads as "${garbledWord.slice(0, 20)}". ` +
      "Open it in a text editor, and save it as UTF-8.",
  );
}
