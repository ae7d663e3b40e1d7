/** What the labels of a reference tier mean. A label that says nothing plain is never guessed at. */
import { InputError, UsageError } from "../common/errors.js";
import type { Level } from "../common/span.js";
import { isPauseLabel } from "./labels.js";

const MEANINGS = ["none", "weak", "prominent", "skip"] as const;
type Meaning = (typeof MEANINGS)[number];

const PLAIN: readonly (readonly [Meaning, RegExp])[] = [
  ["none", /^(?:-|n|no|none|false|np|(?:not?n?|un)[ _-]?(?:prominent|accented|stressed)|[-+]?0*[.,]?0+[.,]?)$/i],
  ["weak", /^weak$/i],
  ["prominent", /^(?:p|y|yes|true|[12](?:[.,]0+)?|\*+|\++|prominent|strong|accent(?:ed)?|stressed)$/i],
  // The pitch accents of ToBI and its relatives, then their phrase accents, boundary tones and other signs.
  ["prominent", /^[-+!^¡<>()%?*\sHLMX]*(?:[HLMX]\*|\*\+?!?[HL])[-+!^¡<>()%?*\sHLMX]*$/i],
  ["none", /^(?:[!^¡+?\sHLMX0]*[-%][-%!^¡+?\sHLMXr0]*|HiF0|[<>]|\[+|\]+)$/i],
];
/** Doubt marks no prominence, even where it is the only label. */
const DOUBTFUL = /\?|^(?:maybe|perhaps|unsure|unclear|uncertain|n\/?a)$/i;
/** Each is weak where the labels also have one of `STRONG`. */
const WEAK_BESIDE_STRONG = /^(?:p|1(?:[.,]0+)?)$/;
const STRONG = /^(?:P|2(?:[.,]0+)?|[Ss]trong)$/;
/** Pauses or unheard speech on a word tier, but also what people reach for to mark a word. */
const MARK_OR_PAUSE = /^(?:x*|\?+|!+)$/i;
const MOST_LISTED = 20;

export class UnclearLabelsError extends InputError {
  readonly labels: readonly string[];

  constructor(message: string, labels: readonly string[]) {
    super(message);
    this.labels = labels;
  }
}

/** The labels of one tier, gathered over all its files, since a short file may hold only some of them. */
export class LabelMeanings {
  readonly #tierName: string;
  readonly #stated?: ReadonlyMap<string, Meaning>;
  readonly #seen = new Set<string>();
  #levels?: Map<string, Level | undefined>;

  /** `stated` is the user's `LABEL=MEANING` list, where the interface has a way to give one. */
  constructor(tierName: string, stated?: readonly string[]) {
    this.#tierName = tierName;
    this.#stated = stated && new Map(stated.map(parseMeaning));
  }

  /** Takes note of a label. False when it is no judgement, but stands for a pause or a noise. */
  add(label: string): boolean {
    if (this.#seen.has(label)) return true;
    if (isPauseLabel(label) && !MARK_OR_PAUSE.test(label) && !this.#meaningOf(label)) return false;
    this.#seen.add(label);
    this.#levels = undefined;
    return true;
  }

  /** Undefined for a label that leaves its word out. Throws when any of the tier's labels is unclear. */
  levelOf(label: string): Level | undefined {
    return this.check().get(label);
  }

  check(): ReadonlyMap<string, Level | undefined> {
    this.#levels ??= this.#settle();
    return this.#levels;
  }

  #meaningOf(label: string): Meaning | undefined {
    return this.#stated?.get(fold(label)) ?? PLAIN.find(([, pattern]) => pattern.test(label))?.[0];
  }

  #settle(): Map<string, Level | undefined> {
    const labels = [...this.#seen];
    const marks = labels.filter((label) => label !== "" && !["none", "skip"].includes(this.#meaningOf(label) ?? ""));
    const isOneKind = new Set(marks.map(fold)).size === 1 && !DOUBTFUL.test(marks[0]);
    const unclear = marks.filter((label) => !this.#meaningOf(label));
    if (unclear.length > 0 && !isOneKind) throw this.#unclear(unclear.sort());

    const hasStrong = labels.some((label) => STRONG.test(label));
    const hasTones = marks.some((label) => /\w\*/.test(label));
    const levelOf = (label: string): Level | undefined => {
      // Only a point is noted without text. It is a mark, except among tones.
      if (label === "") return hasTones ? 0 : 2;
      if (hasStrong && WEAK_BESIDE_STRONG.test(label) && !this.#stated?.has(fold(label))) return 1;
      return ({ none: 0, weak: 1, prominent: 2, skip: undefined } as const)[this.#meaningOf(label) ?? "prominent"];
    };
    return new Map(labels.map((label) => [label, levelOf(label)]));
  }

  #unclear(labels: readonly string[]): InputError {
    const listed = labels.slice(0, MOST_LISTED).map((label) => `"${label}"`);
    if (labels.length > MOST_LISTED) listed.push(`and ${labels.length - MOST_LISTED} more`);
    const statement = `, or say what each means, as in --label "${labels[0]}=skip" (or ${MEANINGS.slice(0, -1).join(", ")})`;
    return new UnclearLabelsError(
      `Tier "${this.#tierName}" has labels whose meaning is unclear: ${listed.join(", ")}. ` +
        `Change them to P (prominent), p (weak) or 0 (not prominent)${this.#stated ? statement : ""}.`,
      labels,
    );
  }
}

function parseMeaning(statement: string): [string, Meaning] {
  const [, label, word] = /^(.+)=(.*)$/s.exec(statement) ?? [];
  const meaning = MEANINGS.find((known) => known === word?.trim().toLowerCase());
  if (!meaning) {
    throw new UsageError(
      `--label takes LABEL=MEANING, where the meaning is ${MEANINGS.join(", ")}; not "${statement}".`,
    );
  }
  return [fold(label), meaning];
}

/** Letter case tells weak from strong in `p` and `P` alone. */
function fold(label: string): string {
  const text = label.trim().normalize();
  return text === "P" ? text : text.toLowerCase();
}
