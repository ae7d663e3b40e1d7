import type { InputError } from "../../../common/errors.js";

/** A Praat file is a sequence of values whose meaning follows from their order, in text and binary form alike. */
export interface ValueReader {
  /** Where the value last read begins: a character offset in text, a byte offset in a binary file. */
  readonly from: number;
  /** Where it ends. */
  readonly to: number;
  /** A finite number. */
  real(): number;
  /** A whole number, `size` bytes long in a binary file. */
  integer(size?: 2 | 4): number;
  string(): string;
  className(): string;
  /** Whether an optional part follows. */
  exists(): boolean;
  /** Whether any value is left. */
  hasMore(): boolean;
  /** An error that points at the value last read. */
  fault(cause: string): InputError;
}
