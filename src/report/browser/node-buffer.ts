/** Stands for `node:buffer` in the page, so that the annotation readers and writers run there as they are. */
export { Buffer } from "buffer/index.js";

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
