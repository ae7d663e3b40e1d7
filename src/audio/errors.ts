import { basename } from "node:path";
import { InputError } from "../common/errors.js";

export function unusable(path: string, complaint: string): InputError {
  return new InputError(`${basename(path)} ${complaint}`);
}

export function damaged(path: string, cause: string): InputError {
  return unusable(path, `is damaged: ${cause}. Copy or export the recording again.`);
}
