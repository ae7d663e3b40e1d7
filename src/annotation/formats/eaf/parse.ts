/** Collects what an EAF states, and where it states it. Real files often break the schema, so little is demanded. */
import { isUtf8 } from "node:buffer";
import sax from "sax";
import { InputError } from "../../../common/errors.js";
import { decode, type TextFile, utf16EncodingOf, withUnixLineEnds } from "../../edits.js";
import { checkAnnotationCount, checkTierCount, MAX_DEPTH } from "../../limits.js";
import { readPlainAnnotations, readPlainSlots } from "./plain-runs.js";

/** An element outside the annotations and time slots, which are too many to keep in this form. */
export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: XmlElement[];
  text: string;
  /** Offsets into the file's text. Content lies between `opened` and `closing`, which both equal `to` in `<A/>`. */
  readonly from: number;
  readonly opened: number;
  closing: number;
  to: number;
}

/** An alignable annotation has slots; any other has `parentId`. */
export interface RawAnnotation {
  readonly id: string;
  readonly startSlot?: string;
  readonly endSlot?: string;
  readonly parentId?: string;
  readonly previousId?: string;
  label: string;
}

interface RawTier {
  readonly element: XmlElement;
  readonly annotations: RawAnnotation[];
}

export interface RawEaf extends TextFile {
  readonly root: XmlElement;
  /** Milliseconds by slot id, in file order; NaN for a slot that has no time. */
  readonly slots: ReadonlyMap<string, number>;
  readonly tiers: readonly RawTier[];
}

const BULK_ELEMENTS = new Set([
  "TIME_SLOT",
  "ANNOTATION",
  "ALIGNABLE_ANNOTATION",
  "REF_ANNOTATION",
  "ANNOTATION_VALUE",
]);

export function childrenNamed(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((child) => child.name === name) ?? [];
}

/** With `headerOnly`, reading stops soon after the HEADER, and the rest of the result is incomplete. */
export function parseEaf(bytes: Uint8Array, { headerOnly = false } = {}): RawEaf {
  const encoding = encodingOf(bytes);
  const text = decode(bytes, encoding);
  const slots = new Map<string, number>();
  const tiers: RawTier[] = [];
  const open: (XmlElement | undefined)[] = [];
  let root: XmlElement | undefined;
  let annotation: RawAnnotation | undefined;
  let annotationCount = 0;
  let inValue = false;
  let endOfTag = 0;
  const addAnnotation = (added: RawAnnotation) => {
    annotation = added;
    tiers.at(-1)?.annotations.push(added);
    checkAnnotationCount(++annotationCount);
  };

  const parser = sax.parser(true);
  const fault = (cause: string) =>
    new InputError(`Line ${text.slice(0, parser.position).split("\n").length}: ${cause}`);
  parser.onerror = ({ message }) => {
    const cause = message.split("\n", 1)[0].slice(0, 80).toLowerCase();
    throw fault(`the XML is broken (${cause}). Correct that line, or go back to a copy that ELAN opens.`);
  };
  parser.onopentag = ({ name, attributes }: sax.Tag) => {
    if (open.length >= MAX_DEPTH) throw fault(`elements are nested over ${MAX_DEPTH} deep. Save the file from ELAN.`);
    let element: XmlElement | undefined;
    if (name === "TIME_SLOT") {
      const value = attributes.TIME_VALUE?.trim();
      const time = value ? Number(value) : Number.NaN;
      if (value && !(Math.abs(time) <= Number.MAX_SAFE_INTEGER)) {
        throw fault(`"${value.slice(0, 40)}" is not a time. Write it in whole milliseconds.`);
      }
      slots.set(attributes.TIME_SLOT_ID ?? "", time);
    } else if (name === "ALIGNABLE_ANNOTATION" || name === "REF_ANNOTATION") {
      addAnnotation({
        id: attributes.ANNOTATION_ID ?? "",
        startSlot: attributes.TIME_SLOT_REF1,
        endSlot: attributes.TIME_SLOT_REF2,
        parentId: attributes.ANNOTATION_REF,
        previousId: attributes.PREVIOUS_ANNOTATION,
        label: "",
      });
    } else if (!BULK_ELEMENTS.has(name)) {
      const from = parser.startTagPosition - 1;
      const to = parser.position;
      element = { name, attributes, children: [], text: "", from, opened: to, closing: to, to };
      root ??= element;
      open.at(-1)?.children.push(element);
      if (name === "TIER" && open.length === 1) checkTierCount(tiers.push({ element, annotations: [] }));
    }
    inValue = name === "ANNOTATION_VALUE";
    endOfTag = parser.position;
    open.push(element);
  };
  parser.ontext = parser.oncdata = (content) => {
    const element = open.at(-1);
    if (inValue && annotation) annotation.label += withUnixLineEnds(content);
    else if (element && element.name !== "TIER" && element.name !== "TIME_ORDER") element.text += content;
  };
  parser.onclosetag = () => {
    const element = open.pop();
    inValue = false;
    endOfTag = parser.position;
    if (!element || parser.position === element.opened) return;
    element.closing = parser.startTagPosition - 1;
    element.to = parser.position;
  };
  const isDone = () => headerOnly && root?.children.some(({ name }) => name === "TIME_ORDER" || name === "TIER");
  // The parser gets one tag at a time, so that whenever it has just finished one, a run of plain elements can be skipped.
  for (let at = 0; at < text.length && !isDone(); parser.position = at) {
    const next = text.indexOf(">", at) + 1 || text.length;
    parser.write(text.slice(at, next));
    const section = next === endOfTag && open.length === 2 ? open[1]?.name : undefined;
    if (section === "TIME_ORDER") at = readPlainSlots(text, next, slots);
    else at = section === "TIER" ? readPlainAnnotations(text, next, addAnnotation) : next;
  }
  if (!isDone()) parser.close();

  if (root?.name !== "ANNOTATION_DOCUMENT" || text[root.opened - 2] === "/") {
    throw new InputError("This is not an ELAN file: it has no ANNOTATION_DOCUMENT. Save it from ELAN as an .eaf file.");
  }
  return { bytes, encoding, text, root, slots, tiers };
}

/** XML's rule: a byte order mark decides, then the declaration, and the default is UTF-8. */
function encodingOf(bytes: Uint8Array): string {
  const utf16 = utf16EncodingOf(bytes);
  if (utf16) return utf16;
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)/.exec(
    Buffer.from(bytes.subarray(0, 200)).toString("latin1"),
  )?.[1];
  const encoding = declared && !/^utf-?(8|16)/i.test(declared) ? supportedEncoding(declared) : "utf-8";
  if (encoding === "utf-8" && !isUtf8(bytes)) {
    throw new InputError("The file should be in UTF-8, but is not. Save it as UTF-8, or declare its real encoding.");
  }
  return encoding;
}

function supportedEncoding(declared: string): string {
  try {
    const { encoding } = new TextDecoder(declared);
    // These two cannot take inserted ASCII.
    if (!/^(iso-2022|utf-16)/.test(encoding)) return encoding;
  } catch {}
  throw new InputError(`The file's encoding, ${declared}, is not supported. Save it again from ELAN, or as UTF-8.`);
}
