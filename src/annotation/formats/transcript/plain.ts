/** Text without times. */
import { decode, utf16EncodingOf } from "../../edits.js";
import type { AnnotationDocument } from "../../model.js";

export function read(bytes: Uint8Array): AnnotationDocument {
  const lines = decode(bytes, utf16EncodingOf(bytes) ?? "utf-8").split(/[\r\n]+/);
  const annotations = lines.map((label, i) => ({ start: i, end: i + 1, label }));
  const tier = { name: "sentences", kind: "interval", annotations, untimed: true } as const;
  return { format: "transcript", start: 0, end: 0, tiers: [tier], media: [] };
}
