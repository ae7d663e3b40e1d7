import { readFileSync, statSync } from "node:fs";
import { fileTooLarge, MAX_ANNOTATION_BYTES } from "../annotation/limits.js";

/** The whole of an annotation or pitch file. */
export function readUserFile(path: string): Buffer {
  if (statSync(path).size > MAX_ANNOTATION_BYTES) throw fileTooLarge();
  return readFileSync(path);
}
