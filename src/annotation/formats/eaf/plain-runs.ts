/**
 * Time slots and annotations exactly as ELAN spells them, which is nearly all of an EAF. The XML parser goes a character
 * at a time, and would make the whole analysis a fifth slower. Any other spelling is still left to it.
 */
import type { RawAnnotation } from "./parse.js";

const SPACE = "[ \\t\\r\\n]";
const attribute = (name: string) => `${SPACE}+${name}="([\\w.-]+)"`;

const SLOT = new RegExp(`${SPACE}*<TIME_SLOT${attribute("TIME_SLOT_ID")}${SPACE}+TIME_VALUE="(\\d{1,12})"/>`, "y");
const ANNOTATION = new RegExp(
  [
    "",
    "<ANNOTATION>",
    `<(ALIGNABLE|REF)_ANNOTATION${attribute("ANNOTATION_ID")}` +
      `(?:${attribute("TIME_SLOT_REF1")}${attribute("TIME_SLOT_REF2")}|` +
      `${attribute("ANNOTATION_REF")}(?:${attribute("PREVIOUS_ANNOTATION")})?)>`,
    "<ANNOTATION_VALUE(?:/>|>([^<&\\r]*)</ANNOTATION_VALUE>)",
    "</\\1_ANNOTATION>",
    "</ANNOTATION>",
  ].join(`${SPACE}*`),
  "y",
);

/** Visits each match in a row from `offset` on, and gives the offset after the last. */
function readRun(pattern: RegExp, text: string, offset: number, visit: (match: RegExpExecArray) => void): number {
  let end = offset;
  pattern.lastIndex = offset;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    visit(match);
    end = pattern.lastIndex;
  }
  return end;
}

export function readPlainSlots(text: string, offset: number, slots: Map<string, number>): number {
  return readRun(SLOT, text, offset, (match) => slots.set(match[1], Number(match[2])));
}

export function readPlainAnnotations(text: string, offset: number, add: (annotation: RawAnnotation) => void): number {
  return readRun(ANNOTATION, text, offset, (match) =>
    add({
      id: match[2],
      startSlot: match[3],
      endSlot: match[4],
      parentId: match[5],
      previousId: match[6],
      label: match[7] ?? "",
    }),
  );
}
