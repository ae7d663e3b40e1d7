import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { fileTooLarge, MAX_ANNOTATION_BYTES } from "../annotation/limits.js";

/** The whole of an annotation, transcript or pitch file. */
export function readUserFile(path: string): Buffer {
  if (statSync(path).size > MAX_ANNOTATION_BYTES) throw fileTooLarge();
  return readFileSync(path);
}

/** Up to `length` bytes. */
export function beginningOf(path: string, length: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}
