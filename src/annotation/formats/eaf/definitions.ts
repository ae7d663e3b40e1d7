/** The linguistic types, vocabularies and constraints that new tiers need. Those of an earlier run are used again. */
import { uniqueName } from "../../tier-names.js";
import { childrenNamed, type RawEaf, type XmlElement } from "./parse.js";
import { element, type NewElement } from "./xml.js";

const PREFIX = "prominence";
const CONSTRAINTS = {
  Symbolic_Association: { type: `${PREFIX}-values`, description: "One annotation for each of the parent's" },
  Included_In: { type: "included-in", description: "Time-aligned annotations inside the parent's, with gaps allowed" },
};
const PLAIN_TYPE = "default-lt";
const UNDETERMINED = "und";

interface Vocabulary {
  readonly id: string;
  /** Each label's CVE_ID, which files before version 2.8 lack. */
  readonly entries: ReadonlyMap<string, string | undefined>;
}

interface LinguisticType {
  readonly id: string;
  readonly constraint?: string;
  readonly vocabularyId?: string;
}

export function description(language: string | undefined): NewElement {
  return element("DESCRIPTION", { LANG_REF: language });
}

export class Definitions {
  /** The elements that the file lacks. */
  readonly added: NewElement[] = [];
  readonly #root: XmlElement;
  readonly #types: LinguisticType[];
  readonly #vocabularies: Vocabulary[];

  constructor({ root }: RawEaf) {
    this.#root = root;
    this.#types = childrenNamed(root, "LINGUISTIC_TYPE").map(({ attributes }) => ({
      id: attributes.LINGUISTIC_TYPE_ID ?? "",
      constraint: attributes.CONSTRAINTS,
      vocabularyId: attributes.CONTROLLED_VOCABULARY_REF,
    }));
    this.#vocabularies = childrenNamed(root, "CONTROLLED_VOCABULARY").map((vocabulary) => ({
      id: vocabulary.attributes.CV_ID ?? "",
      entries: new Map([
        ...childrenNamed(vocabulary, "CV_ENTRY").map((entry) => [entry.text, undefined] as const),
        ...childrenNamed(vocabulary, "CV_ENTRY_ML").map(
          (entry) => [entry.children[0]?.text ?? "", entry.attributes.CVE_ID] as const,
        ),
      ]),
    }));
  }

  vocabulary(labels: readonly string[]): Vocabulary {
    const existing = this.#vocabularies.find(
      ({ id, entries }) => id.startsWith(PREFIX) && labels.every((label) => entries.has(label)),
    );
    if (existing) return existing;
    const id = this.#newId(`${PREFIX}-labels`);
    const { FORMAT, VERSION } = this.#root.attributes;
    // ELAN chooses its parser by FORMAT, and the parsers before 2.8 silently drop entries of the newer form.
    const isMultilingual = Number.parseFloat(FORMAT ?? VERSION ?? "3.0") >= 2.8;
    const entries = new Map(labels.map((label, i) => [label, isMultilingual ? `${id}-${i + 1}` : undefined]));
    const content = [...entries].map(([label, entryId]) =>
      entryId
        ? element("CV_ENTRY_ML", { CVE_ID: entryId }, [element("CVE_VALUE", { LANG_REF: UNDETERMINED }, label)])
        : element("CV_ENTRY", {}, label),
    );
    if (isMultilingual) {
      this.#declare("LANGUAGE", "LANG_ID", UNDETERMINED, { LANG_LABEL: "undetermined (und)" });
      content.unshift(description(UNDETERMINED));
    }
    this.added.push(element("CONTROLLED_VOCABULARY", { CV_ID: id }, content));
    this.#vocabularies.push({ id, entries });
    return { id, entries };
  }

  typeId(constraint: keyof typeof CONSTRAINTS | undefined, vocabularyId?: string): string {
    const base = vocabularyId ? PREFIX : constraint ? CONSTRAINTS[constraint].type : PLAIN_TYPE;
    const existing = this.#types.find(
      (type) => type.id.startsWith(base) && type.constraint === constraint && type.vocabularyId === vocabularyId,
    );
    if (existing) return existing.id;
    const id = this.#newId(base);
    if (constraint) {
      this.#declare("CONSTRAINT", "STEREOTYPE", constraint, { DESCRIPTION: CONSTRAINTS[constraint].description });
    }
    this.added.push(
      element("LINGUISTIC_TYPE", {
        CONSTRAINTS: constraint,
        CONTROLLED_VOCABULARY_REF: vocabularyId,
        GRAPHIC_REFERENCES: "false",
        LINGUISTIC_TYPE_ID: id,
        TIME_ALIGNABLE: `${constraint !== "Symbolic_Association"}`,
      }),
    );
    this.#types.push({ id, constraint, vocabularyId });
    return id;
  }

  #newId(base: string): string {
    return uniqueName(base, new Set([...this.#types, ...this.#vocabularies].map(({ id }) => id)));
  }

  #declare(name: string, key: string, value: string, details: Record<string, string>): void {
    const all = [...this.#root.children, ...this.added];
    if (all.some((other) => other.name === name && other.attributes[key] === value)) return;
    this.added.push(element(name, { ...details, [key]: value }));
  }
}
