/** Praat's long, short and chronological text, which share one grammar: a word is judged by its first character. */
import { InputError } from "../../../common/errors.js";
import { withUnixLineEnds } from "../../edits.js";
import type { ValueReader } from "./value-reader.js";

/** The first character of a comment, number, string or flag. Any other word is decoration. */
const NEXT_VALUE = /(?<!\S)[-+\d"<!]/g;
const COMMENT = /[^\r\n]*/y;
const WORD = /\S*/y;
const COUNT_ADVICE = "Check that the file is complete and that each count (size) matches the items after it.";

export class TextReader implements ValueReader {
  from: number;
  to: number;
  readonly #text: string;

  constructor(text: string, start: number) {
    this.#text = text;
    this.from = start;
    this.to = start;
  }

  real(): number {
    const word = this.#word("a number");
    const plain = Number(word);
    const value = Number.isNaN(plain) ? this.#unusualNumber(word) : plain;
    if (!Number.isFinite(value)) throw this.fault(`${word.slice(0, 40)} is not a usable number. Correct it.`);
    return value;
  }

  integer(): number {
    const value = Number.parseInt(this.#word("a number"), 10);
    if (Number.isNaN(value)) throw this.fault("a count is not a number. Correct it.");
    return value;
  }

  string(): string {
    const text = this.#text;
    this.#seek("a quoted text");
    let quote = text.indexOf('"', this.from + 1);
    let hasQuotes = false;
    for (; quote >= 0 && text[quote + 1] === '"'; hasQuotes = true) quote = text.indexOf('"', quote + 2);
    if (quote < 0) throw this.fault("a quoted text never ends. Check that the file is complete.");
    this.to = quote + 1;
    if (text.charAt(this.to).trim() !== "") {
      throw this.fault('a quote is missing, or one inside a label is not doubled. Write " inside a label as "".');
    }
    const content = withUnixLineEnds(text.slice(this.from + 1, quote));
    return hasQuotes ? content.replaceAll('""', '"') : content;
  }

  className(): string {
    return this.string();
  }

  exists(): boolean {
    return this.#word("a flag such as <exists>").toLowerCase().startsWith("<exists>");
  }

  hasMore(): boolean {
    return this.#nextValue() >= 0;
  }

  fault(cause: string): InputError {
    let line = 1;
    for (const _ of this.#text.slice(0, this.from).matchAll(/\r\n?|\n/g)) line++;
    return new InputError(`Line ${line}: ${cause}`);
  }

  /** Fractions, percentages, and numbers with a unit or comment attached. */
  #unusualNumber(word: string): number {
    // Praat reads 1,5 as 1, which would move every boundary to a whole second.
    if (/^[-+]?\d+,\d/.test(word)) {
      throw this.fault(`${word.slice(0, 40)} has a decimal comma, which Praat misreads. Write it with a point.`);
    }
    const [numerator, denominator = "1"] = word.split("/", 2);
    const scale = /^[-+\d.eE]+%/.test(numerator) ? 0.01 : 1;
    return (scale * Number.parseFloat(numerator)) / Number.parseFloat(denominator);
  }

  #word(expected: ValueKind): string {
    this.#seek(expected);
    WORD.lastIndex = this.from;
    WORD.test(this.#text);
    this.to = WORD.lastIndex;
    return this.#text.slice(this.from, this.to);
  }

  #seek(expected: ValueKind): void {
    const start = this.#nextValue();
    if (start < 0 || kindOf(this.#text[start]) !== expected) throw this.#unexpected(start, expected);
    this.from = start;
  }

  #unexpected(start: number, expected: ValueKind): InputError {
    if (start < 0) return this.fault(`the file ends where ${expected} should follow. ${COUNT_ADVICE}`);
    this.from = start;
    const advice = /=[-+\d"]|\s\.\d/.test(this.#text.slice(this.to, start))
      ? "Praat needs a space after = and a digit before a decimal point."
      : COUNT_ADVICE;
    return this.fault(`found ${kindOf(this.#text[start])} in place of ${expected}. ${advice}`);
  }

  #nextValue(): number {
    NEXT_VALUE.lastIndex = this.to;
    while (NEXT_VALUE.test(this.#text)) {
      const start = NEXT_VALUE.lastIndex - 1;
      if (this.#text[start] !== "!") return start;
      COMMENT.lastIndex = start;
      COMMENT.test(this.#text);
      NEXT_VALUE.lastIndex = COMMENT.lastIndex;
    }
    return -1;
  }
}

type ValueKind = ReturnType<typeof kindOf>;

function kindOf(firstCharacter: string) {
  if (firstCharacter === '"') return "a quoted text";
  return firstCharacter === "<" ? "a flag such as <exists>" : "a number";
}
