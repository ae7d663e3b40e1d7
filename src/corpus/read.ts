import { readFileSync, statSync } from "node:fs";
import { InputError } from "../common/errors.js";

/** An EAF with 200,000 annotations has about 60 MB. */
const MAX_MEGABYTES = 500;

/** The whole of an annotation or pitch file. */
export function readUserFile(path: string): Buffer {
  if (statSync(path).size > MAX_MEGABYTES * 1e6) {
    throw new InputError(`${path} is over ${MAX_MEGABYTES} MB, the limit for annotations. Split it into parts.`);
  }
  return readFileSync(path);
}
