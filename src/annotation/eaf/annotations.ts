/** New annotations and time slots, with ids that the file does not use yet. */
import type { Interval } from "../../common/span.js";
import type { RawAnnotation } from "./parse.js";
import { element, type NewElement } from "./xml.js";

export function milliseconds(seconds: number): number {
  return Math.max(0, Math.round(seconds * 1000));
}

/** The intervals as an EAF tier can hold them: in whole milliseconds from 0 on, lasting, and without overlap. */
export function alignable(intervals: readonly Interval[]): Interval[] {
  const rounded = intervals
    .map(({ start, end, label }) => ({ start: milliseconds(start) / 1000, end: milliseconds(end) / 1000, label }))
    .filter(({ start, end }) => end > start);
  return rounded
    .map((interval, i) => ({ ...interval, end: Math.min(interval.end, rounded[i + 1]?.start ?? interval.end) }))
    .filter(({ start, end }) => end > start);
}

export class AnnotationMaker {
  /** The N of the last id `aN` given out. */
  lastAnnotation: number;
  #lastSlot: number;
  readonly #slots: { id: string; time: number }[] = [];

  /** `usedIds` are those of slots and annotations alike, which share one namespace. */
  constructor(usedIds: Iterable<string> = []) {
    this.lastAnnotation = 0;
    this.#lastSlot = 0;
    for (const id of usedIds) {
      const [, prefix, digits] = /^(a|ts)(\d{1,15})$/.exec(id) ?? [];
      if (prefix === "a") this.lastAnnotation = Math.max(this.lastAnnotation, Number(digits));
      if (prefix === "ts") this.#lastSlot = Math.max(this.#lastSlot, Number(digits));
    }
  }

  /** `kept` is the annotation that this one replaces. Other tiers may depend on its id and slots. */
  aligned({ start, end, label }: Interval, entryId?: string, kept?: RawAnnotation): NewElement {
    const slots = {
      TIME_SLOT_REF1: kept?.startSlot ?? this.#newSlot(start),
      TIME_SLOT_REF2: kept?.endSlot ?? this.#newSlot(end),
    };
    return this.#annotation("ALIGNABLE_ANNOTATION", { CVE_REF: entryId, ...slots }, label, kept);
  }

  associated(parentId: string | undefined, label: string, entryId?: string, kept?: RawAnnotation): NewElement {
    return this.#annotation("REF_ANNOTATION", { ANNOTATION_REF: parentId, CVE_REF: entryId }, label, kept);
  }

  /** The slots made so far, in time order. */
  slots(): NewElement[] {
    return this.#slots
      .toSorted((a, b) => a.time - b.time)
      .map(({ id, time }) => element("TIME_SLOT", { TIME_SLOT_ID: id, TIME_VALUE: time }));
  }

  #annotation(name: string, attributes: NewElement["attributes"], label: string, kept?: RawAnnotation): NewElement {
    const id = kept?.id ?? `a${++this.lastAnnotation}`;
    const value = element("ANNOTATION_VALUE", {}, label);
    return element("ANNOTATION", {}, [element(name, { ANNOTATION_ID: id, ...attributes }, [value])]);
  }

  #newSlot(seconds: number): string {
    const id = `ts${++this.#lastSlot}`;
    this.#slots.push({ id, time: milliseconds(seconds) });
    return id;
  }
}
