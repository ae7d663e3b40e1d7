/** New annotations and time slots, with ids that the file does not use yet. */
import type { Interval } from "../../../common/span.js";
import type { RawAnnotation } from "./parse.js";
import { element, type NewElement } from "./xml.js";

const NUMBERED_ID = /^(?:a|ts)\d{1,15}$/;

export function milliseconds(seconds: number): number {
  return Math.max(0, Math.round(seconds * 1000));
}

function annotation(name: string, label: string, attributes: NewElement["attributes"]): NewElement {
  return element("ANNOTATION", {}, [element(name, attributes, [element("ANNOTATION_VALUE", {}, label)])]);
}

export class AnnotationMaker {
  /** The N of the last id `aN` given out. */
  lastAnnotation = 0;
  #lastSlot = 0;
  readonly #slots: { id: string; time: number }[] = [];

  /** `usedIds` are those of slots and annotations alike, which share one namespace. */
  constructor(usedIds: Iterable<string> = []) {
    for (const id of usedIds) {
      if (!NUMBERED_ID.test(id)) continue;
      if (id[0] === "a") this.lastAnnotation = Math.max(this.lastAnnotation, Number(id.slice(1)));
      else this.#lastSlot = Math.max(this.#lastSlot, Number(id.slice(2)));
    }
  }

  newId(): string {
    return `a${++this.lastAnnotation}`;
  }

  /** `kept` is the annotation that this one replaces. Other tiers may depend on its slots. */
  aligned(id: string, { start, end, label }: Interval, entryId?: string, kept?: RawAnnotation): NewElement {
    return annotation("ALIGNABLE_ANNOTATION", label, {
      ANNOTATION_ID: id,
      CVE_REF: entryId,
      TIME_SLOT_REF1: kept?.startSlot ?? this.#newSlot(start),
      TIME_SLOT_REF2: kept?.endSlot ?? this.#newSlot(end),
    });
  }

  associated(id: string, parentId: string | undefined, label: string, entryId?: string): NewElement {
    return annotation("REF_ANNOTATION", label, {
      ANNOTATION_ID: id,
      ANNOTATION_REF: parentId,
      CVE_REF: entryId,
    });
  }

  /** The slots made so far, in time order. */
  slots(): NewElement[] {
    return this.#slots
      .toSorted((a, b) => a.time - b.time)
      .map(({ id, time }) => element("TIME_SLOT", { TIME_SLOT_ID: id, TIME_VALUE: time }));
  }

  #newSlot(seconds: number): string {
    const id = `ts${++this.#lastSlot}`;
    this.#slots.push({ id, time: milliseconds(seconds) });
    return id;
  }
}
