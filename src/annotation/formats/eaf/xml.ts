/** Writes XML as ELAN lays it out, and places it in an existing file. */
import { type Edit, insertion, lineEndOf } from "../../edits.js";
import type { RawEaf, XmlElement } from "./parse.js";

type Attributes = Readonly<Record<string, string | number | undefined>>;

export interface NewElement {
  readonly name: string;
  readonly attributes: Attributes;
  readonly content: string | readonly NewElement[];
}

/** The order that the schema gives to the children of ANNOTATION_DOCUMENT. */
const SECTIONS = [
  "LICENSE",
  "HEADER",
  "TIME_ORDER",
  "TIER",
  "LINGUISTIC_TYPE",
  "LOCALE",
  "LANGUAGE",
  "CONSTRAINT",
  "CONTROLLED_VOCABULARY",
];
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const PLAIN = /^[\w .-]*$/;
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function element(name: string, attributes: Attributes = {}, content: NewElement["content"] = []): NewElement {
  return { name, attributes, content };
}

/** The text as XML can hold it: most control characters cannot be written at all. */
export function xmlSafe(text: string): string {
  return text.replace(NOT_XML, "\ufffd");
}

export class XmlWriter {
  readonly #lineEnd: string;
  readonly #indent: string;
  readonly #special: RegExp;
  readonly #newLines: string[] = [];

  /** Follows the line ends, indentation and encoding of `eaf`, or else ELAN's own. */
  constructor(eaf?: RawEaf) {
    const beforeFirst = eaf?.text.slice(eaf.root.opened, eaf.root.children[0]?.from) ?? "";
    this.#lineEnd = lineEndOf(eaf?.text ?? "");
    this.#indent = /[\r\n]([ \t]{0,8})$/.exec(beforeFirst)?.[1] ?? "    ";
    this.#special = !eaf || eaf.encoding.startsWith("utf") ? /[&<>"'\t\r\n]/g : /[&<>"'\t\r\n\P{ASCII}]/gu;
  }

  escape(text: string): string {
    if (PLAIN.test(text)) return text;
    return xmlSafe(text).replace(this.#special, (character) => ENTITIES[character] ?? `&#${character.codePointAt(0)};`);
  }

  /** An element from its `<` to its last `>`. */
  print({ name, attributes, content }: NewElement, depth: number): string {
    let tag = `<${name}`;
    for (const key in attributes) {
      const value = attributes[key];
      if (value !== undefined) tag += ` ${key}="${this.escape(`${value}`)}"`;
    }
    if (typeof content === "string") return `${tag}>${this.escape(content)}</${name}>`;
    return content.length === 0 ? `${tag}/>` : tag + this.#contentAndClose(name, content, depth);
  }

  /** Puts children of the root after the last element that the schema wants before them. */
  addSections({ root }: RawEaf, elements: readonly NewElement[]): Edit[] {
    return SECTIONS.map((name, rank) => {
      const earlier = SECTIONS.slice(0, rank + 1);
      const offset = root.children.findLast((child) => earlier.includes(child.name))?.to ?? root.opened;
      const named = elements.filter((candidate) => candidate.name === name);
      return insertion(offset, this.#lines(named, 1));
    });
  }

  /** Puts elements at the end of a child of the root. */
  append({ text }: RawEaf, parent: XmlElement, elements: readonly NewElement[]): Edit {
    if (parent.opened === parent.to) {
      return { from: parent.to - "/>".length, to: parent.to, insert: this.#contentAndClose(parent.name, elements, 1) };
    }
    return insertion(text.slice(0, parent.closing).trimEnd().length, this.#lines(elements, 2));
  }

  /** Puts an element at the start of a child of the root that has content. */
  prepend(parent: XmlElement, child: NewElement): Edit {
    return insertion(parent.opened, this.#lines([child], 2));
  }

  #contentAndClose(name: string, children: readonly NewElement[], depth: number): string {
    return `>${this.#lines(children, depth + 1)}${this.#newLine(depth)}</${name}>`;
  }

  #lines(elements: readonly NewElement[], depth: number): string {
    const newLine = this.#newLine(depth);
    // Joining flattens the text, which only pays for a long list.
    if (elements.length === 1) return newLine + this.print(elements[0], depth);
    return elements.map((child) => newLine + this.print(child, depth)).join("");
  }

  #newLine(depth: number): string {
    this.#newLines[depth] ??= this.#lineEnd + this.#indent.repeat(depth);
    return this.#newLines[depth];
  }
}
